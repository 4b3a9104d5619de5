#include "forecast/schedule.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/messages.hpp"
#include "forecast/calendar.hpp"

namespace credence::forecast {
namespace {

constexpr std::array kDayNames = {"Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays", "Sundays"};

std::array<double, 7> slotsOnEachDay(const std::vector<double>& offsets) {
  std::array<double, 7> counts{};
  for (const double offset : offsets) ++counts[static_cast<std::size_t>(offset / kDay)];
  return counts;
}

}  // namespace

double DayRule::dayIn(std::int64_t month) const {
  double found = fromMonthDate({month, day, 0}) / kDay;
  while (((weekdays >> dayOfWeek(found)) & 1U) == 0) found += direction;
  return found;
}

double Schedule::cycleLength() const { return isMonthly() ? kYear / 12 : kWeek; }

double Schedule::slotsPerDay() const {
  const auto counts = slotsOnEachDay(offsets);
  const double most = std::ranges::max(counts);
  return std::ranges::all_of(counts, [&](double count) { return count == 0 || count == most; }) ? most : 0;
}

double Schedule::shortestGap() const {
  double shortest = timeOf(1) - timeOf(0);
  for (Index slot = 1; slot < slotsPerCycle(); ++slot) shortest = std::min(shortest, timeOf(slot + 1) - timeOf(slot));
  return shortest;
}

double Schedule::timeOf(double slot) const {
  const double cycle = std::floor(slot / slotsPerCycle());
  const auto within = static_cast<std::size_t>(slot - cycle * slotsPerCycle());
  if (isMonthly()) return rules[within].dayIn(static_cast<std::int64_t>(cycle)) * kDay + clock;
  return kFirstMonday + cycle * kWeek + offsets[within];
}

double Schedule::slotOf(double time) const {
  const double cycle = std::floor(time / cycleLength());
  double before = (cycle - 2) * slotsPerCycle();
  for (double after = (cycle + 3) * slotsPerCycle(); after - before > 1;) {
    const double middle = std::floor((before + after) / 2);
    (timeOf(middle) <= time ? before : after) = middle;
  }
  const double since = time - timeOf(before);
  const double until = timeOf(before + 1) - time;
  if (std::min(since, until) <= slack) return since <= until ? before : before + 1;
  return before + since / (since + until);
}

bool Schedule::holds(const std::vector<double>& times) const {
  const auto isException = [&](double time) { return std::fmod(slotOf(time), 1) != 0; };
  return areFew(std::ranges::count_if(times, isException), times.size());
}

std::string Schedule::describe() const {
  if (isMonthly()) return rules.size() > 1 ? "on " + std::to_string(rules.size()) + " days of each month" : "";
  if (shortestGap() * slotsPerCycle() == kWeek) return "";
  const auto counts = slotsOnEachDay(offsets);
  std::vector<std::string> days;
  std::string closed;
  for (std::size_t day = 0; day < 7; ++day) {
    if (counts[day] > 0) days.emplace_back(kDayNames[day]);
    if (counts[day] == 0) closed = " but " + std::string(kDayNames[day]);
  }
  const bool isWeekdays = days.size() == 5 && counts[5] + counts[6] == 0;
  std::string text = days.size() >= 6 ? "every day" + closed : "on " + (isWeekdays ? "weekdays" : formatList(days));
  if (slotsPerDay() == 1 || slotsPerDay() * shortestGap() == kDay) return text;
  std::vector<double> clocks = offsets;
  for (double& offset : clocks) offset = std::fmod(offset, kDay);
  return text + ", at the usual times between " + formatClock(std::ranges::min(clocks)) + " and " +
         formatClock(std::ranges::max(clocks));
}

}  // namespace credence::forecast
