#pragma once

#include "forecast/filter.hpp"

namespace credence::forecast {

/// The log density of the readings as a function of the log scales.
class Likelihood {
 public:
  Likelihood(const Timeline& timeline, const Vector& values) : timeline_(&timeline), values_(&values) {}

  [[nodiscard]] double at(const Vector& logScales) const;
  /// The gradient comes from one pass of the smoother, whatever the number of scales.
  double at(const Vector& logScales, Vector& gradient);

 private:
  const Timeline* timeline_;
  const Vector* values_;
  Trace trace_;
};

/// The mean of the state at each reading (a column), given all the readings.
Matrix smoothStates(const Timeline& timeline, const Vector& logScales, const Vector& values);

}  // namespace credence::forecast
