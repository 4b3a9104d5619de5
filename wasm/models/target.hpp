#pragma once

#include "core/linear_algebra.hpp"

namespace credence {

/// A log density on the whole of ℝⁿ: all that the samplers know of a model.
class Target {
 public:
  Target() = default;
  Target(const Target&) = default;
  Target(Target&&) = default;
  Target& operator=(const Target&) = default;
  Target& operator=(Target&&) = default;
  virtual ~Target() = default;

  [[nodiscard]] virtual Index dimension() const = 0;
  /// Roughly the multiplications in one evaluation, for sizing blocks of work.
  [[nodiscard]] virtual double cost() const = 0;
  virtual double logDensity(const Vector& point, Vector& gradient) const = 0;
  /// At `centre + step` (column 0) and `centre − step` (column 1), for each row `step` of `steps`.
  [[nodiscard]] virtual Matrix mirroredLogDensities(const Vector& centre, const Matrix& steps) const = 0;
};

}  // namespace credence
