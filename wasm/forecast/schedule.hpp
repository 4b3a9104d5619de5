#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/linear_algebra.hpp"

namespace credence::forecast {

/// A day in every month: the 15th, the last weekday, or the first Monday on or after the 8th.
struct DayRule {
  static constexpr unsigned kEveryDay = 0x7f;

  int day = 1;
  /// A bit for each day of the week that is allowed, from Monday. From any other, it moves in `direction`.
  unsigned weekdays = kEveryDay;
  int direction = 1;

  /// Days since 1970, for a month since January 1970.
  [[nodiscard]] double dayIn(std::int64_t month) const;
};

/// The moments at which a series has readings, as a pattern that repeats every week or every month.
/// These slots are numbered in order, so closed hours and days take no time.
struct Schedule {
  /// For a weekly pattern: the time from the start of Monday to each slot.
  std::vector<double> offsets;
  /// For a monthly one: its days, and the time of day.
  std::vector<DayRule> rules;
  double clock = 0;
  /// How far from its slot a reading may lie and still count as in it.
  double slack = 0;

  [[nodiscard]] bool isMonthly() const { return !rules.empty(); }
  [[nodiscard]] double slotsPerCycle() const { return static_cast<double>(offsets.size() + rules.size()); }
  [[nodiscard]] double cycleLength() const;
  /// Of a weekly pattern. Zero if the days that have any slots have different numbers of them.
  [[nodiscard]] double slotsPerDay() const;
  [[nodiscard]] double shortestGap() const;

  [[nodiscard]] double timeOf(double slot) const;
  /// A time between two slots gets a fraction.
  [[nodiscard]] double slotOf(double time) const;
  /// Whether all but a few of these times lie in a slot.
  [[nodiscard]] bool holds(const std::vector<double>& times) const;
  /// "on Tuesdays and Thursdays". Empty if the length of a step says it all.
  [[nodiscard]] std::string describe() const;
};

/// The pattern that the latest of these ascending times follow, if any. `gap` is the usual one between them.
std::optional<Schedule> learnWeeklySchedule(const VectorView& times, double gap);
std::optional<Schedule> learnMonthlySchedule(const VectorView& times, double gap);

/// A few exceptions, such as a late opening or a day moved for a holiday, do not undo a pattern.
inline bool areFew(std::size_t exceptions, std::size_t all) { return exceptions <= (all + 2) / 10; }

}  // namespace credence::forecast
