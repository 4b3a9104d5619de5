#include "forecast/calendar.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace credence::forecast {
namespace {

namespace chrono = std::chrono;

constexpr chrono::year_month kEpoch = chrono::year(1970) / 1;
/// 1 January 1970 was a Thursday.
constexpr double kDaysFromMonday = 3;

chrono::year_month toYearMonth(std::int64_t month) { return kEpoch + chrono::months(month); }

double dayOfWeek(double daysFromMonday) { return daysFromMonday - 7 * std::floor(daysFromMonday / 7); }

}  // namespace

MonthDate toMonthDate(double time) {
  const double days = std::floor(time / kDay);
  const chrono::year_month_day date{chrono::sys_days(chrono::days(static_cast<int>(days)))};
  return {.month = (date.year() / date.month() - kEpoch).count(),
          .day = static_cast<int>(static_cast<unsigned>(date.day())),
          .timeOfDay = time - days * kDay};
}

double fromMonthDate(const MonthDate& date) {
  const chrono::sys_days day = toYearMonth(date.month) / std::min(date.day, daysInMonth(date.month));
  return static_cast<double>(day.time_since_epoch().count()) * kDay + date.timeOfDay;
}

int daysInMonth(std::int64_t month) {
  return static_cast<int>(static_cast<unsigned>((toYearMonth(month) / chrono::last).day()));
}

double fractionalMonth(double time) {
  const MonthDate date = toMonthDate(time);
  return static_cast<double>(date.month) + (date.day - 1 + date.timeOfDay / kDay) / daysInMonth(date.month);
}

bool isWeekend(double time) { return dayOfWeek(std::floor(time / kDay) + kDaysFromMonday) >= 5; }

double toBusinessDay(double time) {
  const double days = std::floor(time / kDay) + kDaysFromMonday;
  return 5 * std::floor(days / 7) + dayOfWeek(days);
}

double fromBusinessDay(double businessDay) {
  return (businessDay + 2 * std::floor(businessDay / 5) - kDaysFromMonday) * kDay;
}

}  // namespace credence::forecast
