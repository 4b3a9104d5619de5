#pragma once

#include <cstdint>

namespace credence::forecast {

constexpr double kHour = 3'600'000;
constexpr double kDay = 24 * kHour;
constexpr double kWeek = 7 * kDay;
constexpr double kYear = 365.2425 * kDay;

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
int daysInMonth(std::int64_t month);
/// Months since 1970, with the share of the current month that has passed.
double fractionalMonth(double time);

bool isWeekend(double time);
/// Weekdays since a Monday long ago; the weekend takes no time.
double toBusinessDay(double time);
/// Midnight on that weekday.
double fromBusinessDay(double businessDay);

}  // namespace credence::forecast
