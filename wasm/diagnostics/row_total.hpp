#pragma once

#include <algorithm>
#include <cmath>

#include "core/linear_algebra.hpp"

namespace credence {

struct RowTotal {
  double value;
  /// Over samples of the rows.
  double se;
};

/// The weights may be empty. A sampled row is one draw whatever its weight, where a frequency stands for that many.
inline RowTotal totalOf(const Vector& values, Vector weights, bool areSampled) {
  if (weights.size() == 0) weights.setOnes(values.size());
  const double total = weights.dot(values);
  const Vector squares = (values.array() - total / weights.sum()).square();
  const double count = areSampled ? static_cast<double>(values.size()) : weights.sum();
  return {total, std::sqrt(squares.dot(areSampled ? weights.cwiseAbs2() : weights) * count / std::max(count - 1, 1.0))};
}

}  // namespace credence
