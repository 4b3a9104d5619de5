#include "forecast/calendar.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/messages.hpp"

namespace credence::forecast {
namespace {

namespace chrono = std::chrono;

constexpr chrono::year_month kEpoch = chrono::year(1970) / 1;

chrono::year_month toYearMonth(std::int64_t month) { return kEpoch + chrono::months(month); }

int daysInMonth(std::int64_t month) {
  return static_cast<int>(static_cast<unsigned>((toYearMonth(month) / chrono::last).day()));
}

std::string twoDigits(double value) { return (value < 10 ? "0" : "") + std::to_string(static_cast<int>(value)); }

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

unsigned dayOfWeek(double day) {
  const double sinceMonday = day - kFirstMonday / kDay;
  return static_cast<unsigned>(sinceMonday - 7 * std::floor(sinceMonday / 7));
}

double usualClock(const std::vector<double>& times) {
  std::vector<double> clocks(times.end() - std::min<std::ptrdiff_t>(std::ssize(times), 5), times.end());
  for (double& clock : clocks) clock -= dayOf(clock) * kDay;
  std::ranges::sort(clocks);
  return clocks[clocks.size() / 2];
}

std::string formatClock(double timeOfDay) {
  return twoDigits(timeOfDay / kHour) + ":" + twoDigits(std::fmod(timeOfDay, kHour) / kMinute);
}

std::string formatTime(double time, bool isDate) {
  if (!isDate) return formatNumber(time, 9);
  const MonthDate date = toMonthDate(time);
  const chrono::year_month month = toYearMonth(date.month);
  return std::to_string(static_cast<int>(month.year())) + "-" + twoDigits(static_cast<unsigned>(month.month())) + "-" +
         twoDigits(date.day) + (date.timeOfDay > 0 ? " " + formatClock(date.timeOfDay) : "");
}

}  // namespace credence::forecast
