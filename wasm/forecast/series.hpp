#pragma once

#include <cstdint>
#include <vector>

#include "forecast/regressors.hpp"
#include "forecast/seasons.hpp"
#include "forecast/timeline.hpp"

namespace credence::forecast {

/// The values that a series can take. Counts are whole numbers that are often zero.
enum class Support : std::uint8_t { kReal, kNonNegative, kCounts };

/// Whether the first `count` readings of a tidy request are neither too few nor constant.
bool canLearnFrom(const Request& request, Index count);

/// The readings that a forecast learns from.
struct Series {
  /// Takes the first `count` readings of a tidy request. Refuses a series that is too short or constant.
  Series(const Request& request, Index count);

  /// Takes in the oddities that a screening found, of which there is an entry for each reading.
  void discount(const std::vector<Oddity>& found);
  [[nodiscard]] Support support() const;
  [[nodiscard]] double lastPosition() const { return position[position.size() - 1]; }

  TimeAxis axis;
  /// In steps. The last is 0, unless it lies between two of the calendar's slots.
  Vector position;
  Vector observed;
  /// The same, but an outlier has its neighbour's value, so that it sets no scale. The filter skips it.
  Vector value;
  std::vector<Oddity> oddities;
  bool allowNegative;
  Notes notes;
  Seasons seasons;
  Regressors regressors;
  /// A column for each reading.
  Matrix regressorValues;
};

}  // namespace credence::forecast
