#include <algorithm>
#include <cmath>

#include "forecast/calendar.hpp"
#include "forecast/schedule.hpp"

namespace credence::forecast {
namespace {

constexpr std::size_t kRecentTimes = 48;
constexpr std::size_t kMostRules = 4;
/// The share of months in which a rule must name the very day.
constexpr double kUsually = 0.6;
/// The days of the week fall on the same dates again after 28 years.
constexpr double kMonthsInPattern = 28 * 12;

bool names(const DayRule& rule, double time) {
  // A rule can move its day into the month before or after.
  const std::int64_t month = toMonthDate(time).month;
  return rule.dayIn(month) == dayOf(time) || rule.dayIn(month - rule.direction) == dayOf(time);
}

double countNamed(const DayRule& rule, const std::vector<double>& times) {
  return static_cast<double>(std::ranges::count_if(times, [&](double time) { return names(rule, time); }));
}

/// The simplest come first: a fixed day, the weekday nearest to one, and a day such as the third Friday.
std::vector<DayRule> allRules() {
  constexpr unsigned kWeekdays = 0x1f;
  std::vector<DayRule> rules;
  for (const auto& [weekdays, direction] : {std::pair{DayRule::kEveryDay, 1}, {kWeekdays, 1}, {kWeekdays, -1}}) {
    for (int day = 1; day <= 31; ++day) rules.push_back({day, weekdays, direction});
  }
  for (unsigned weekday = 0; weekday < 7; ++weekday) {
    for (const int day : {1, 8, 15, 22, 31}) rules.push_back({day, 1U << weekday, day == 31 ? -1 : 1});
  }
  return rules;
}

/// The rule that names most of these times, if it names at least `least`.
std::optional<DayRule> bestRule(const std::vector<double>& times, double least) {
  std::optional<DayRule> best;
  for (const DayRule& rule : allRules()) {
    if (least > static_cast<double>(times.size())) break;
    const double count = countNamed(rule, times);
    if (count < least) continue;
    best = rule;
    least = count + 1;
  }
  return best;
}

std::vector<DayRule> severalRules(std::vector<double> times) {
  const double months = std::max(12 * (times.back() - times.front()) / kYear, 4.0);
  std::vector<DayRule> rules;
  while (rules.size() < kMostRules) {
    const std::optional<DayRule> rule = bestRule(times, kUsually * months);
    if (!rule) break;
    rules.push_back(*rule);
    std::erase_if(times, [&](double time) { return names(*rule, time); });
  }
  std::ranges::sort(rules, {}, &DayRule::day);
  return rules;
}

bool ascends(const Schedule& schedule) {
  for (Index slot = 0; slot < kMonthsInPattern * schedule.slotsPerCycle(); ++slot) {
    if (schedule.timeOf(slot + 1) <= schedule.timeOf(slot)) return false;
  }
  return true;
}

}  // namespace

std::optional<Schedule> learnMonthlySchedule(const VectorView& times, double gap) {
  std::vector<double> recent;
  for (Index i = times.size() - 1; i >= 0 && recent.size() < kRecentTimes; --i) {
    if (recent.empty() || times[i] != recent.back()) recent.push_back(times[i]);
  }
  std::ranges::reverse(recent);
  Schedule schedule{.clock = usualClock(recent)};
  if (gap > 25 * kDay) {
    // Dates that follow no rule, such as those of a meter that is read early in each month, go on from the last.
    schedule.rules = {bestRule(recent, kUsually * recent.size()).value_or(DayRule{toMonthDate(recent.back()).day})};
    schedule.slack = 0.2 * schedule.cycleLength();
  } else {
    const auto isWholeGapsBack = [&](double time) { return std::fmod(recent.back() - time, gap) == 0; };
    if (gap < kWeek || std::ranges::all_of(recent, isWholeGapsBack)) return std::nullopt;
    schedule.rules = severalRules(recent);
    if (schedule.rules.size() < 2 || !ascends(schedule)) return std::nullopt;
    schedule.slack = 0.2 * gap;
  }
  if (!schedule.holds(recent)) return std::nullopt;
  return schedule;
}

}  // namespace credence::forecast
