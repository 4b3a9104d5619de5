#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace credence::forecast {

constexpr double kMinute = 60'000;
constexpr double kHour = 60 * kMinute;
constexpr double kDay = 24 * kHour;
constexpr double kWeek = 7 * kDay;
constexpr double kYear = 365.2425 * kDay;
/// 1 January 1970 was a Thursday.
constexpr double kFirstMonday = -3 * kDay;
/// The calendar itself ends a little after three times this.
constexpr double kFurthestDate = 10'000 * kYear;

/// A moment in UTC, split the way a monthly series needs it.
struct MonthDate {
  /// Months since January 1970.
  std::int64_t month = 0;
  /// From 1.
  int day = 1;
  double timeOfDay = 0;
};

MonthDate toMonthDate(double time);
/// A day past the end of the month stands for its last day.
double fromMonthDate(const MonthDate& date);

/// Whole days since 1970.
inline double dayOf(double time) { return std::floor(time / kDay); }
/// From 0 for Monday.
unsigned dayOfWeek(double day);
/// The median time of day of the last few times.
double usualClock(const std::vector<double>& times);

/// "09:30".
std::string formatClock(double timeOfDay);
/// "2024-03-31", with the time of day if it has one; or a plain number.
std::string formatTime(double time, bool isDate);

}  // namespace credence::forecast
