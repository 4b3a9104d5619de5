#pragma once

#include "core/linear_algebra.hpp"

namespace credence {

/// A probability with its normal quantile, which is worth working out once for many rows.
struct Level {
  explicit Level(double probability);

  double probability;
  double z;
};

/// A mixture of distributions that are known by their means and variances. The weights add up to 1.
struct Mixture {
  Vector weights;
  Vector means;
  Vector variances;

  [[nodiscard]] double mean() const { return weights.dot(means); }
  [[nodiscard]] double variance() const;

  /// With normal components.
  [[nodiscard]] double normalQuantile(const Level& level) const;
  /// One for each component.
  [[nodiscard]] Vector normalLogDensities(double value) const;
};

}  // namespace credence
