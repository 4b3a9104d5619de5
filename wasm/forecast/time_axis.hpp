#pragma once

#include <cstdint>
#include <string>

#include "core/linear_algebra.hpp"

namespace credence::forecast {

/// The clock of a series. The model counts time in steps from the last reading, so that a month is one step whatever
/// its length and a series of weekdays has no weekends.
class TimeAxis {
 public:
  /// `times` ascend, and at least two differ.
  TimeAxis(const VectorView& times, bool isDate);

  [[nodiscard]] double position(double time) const;
  /// The time that lies a whole number of steps after the last reading.
  [[nodiscard]] double timeAfter(Index steps) const;

  /// "month", "3 days", or a bare number.
  [[nodiscard]] std::string stepName() const;
  /// The usual length of a step in the units of the time column.
  [[nodiscard]] double stepLength() const;
  [[nodiscard]] bool isDate() const { return isDate_; }

  // Each is 0 where the calendar has no such cycle.
  [[nodiscard]] double stepsPerDay() const;
  [[nodiscard]] double stepsPerWeek() const;
  [[nodiscard]] double stepsPerYear() const;

 private:
  enum class Unit : std::uint8_t { kPlain, kMonth, kBusinessDay };

  bool tryMonths(const VectorView& times, double gap);
  void usePlainSteps(const VectorView& times, double gap);

  bool isDate_;
  double last_;
  Unit unit_ = Unit::kPlain;
  /// In `unit_`.
  double step_ = 1;
  /// Whether times are whole steps apart but for rounding, which `position` then removes.
  bool onGrid_ = false;
  bool decimalYears_ = false;
  int dayOfMonth_ = 1;
};

}  // namespace credence::forecast
