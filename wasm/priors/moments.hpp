#pragma once

#include <functional>

#include "core/linear_algebra.hpp"

namespace credence {

/// The first two moments of some columns.
struct Moments {
  Vector means;
  /// A square root of their covariance, which keeps the digits that the covariance itself would lose.
  Matrix deviations;
};

/// Over the rows of `x`, which count equally if there are no weights.
/// Calls `onRead(end)` while the rows just before `end` are still in the cache.
Moments momentsOf(const MatrixView& x, const Vector& weights = {}, const std::function<void(Index)>& onRead = {});

}  // namespace credence
