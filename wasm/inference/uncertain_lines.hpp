#pragma once

#include <vector>

#include "models/row_target.hpp"

namespace credence {

/// A direction, in the coordinates where a normal approximation is standard, that moves very uncertain rows.
struct UncertainLine {
  Vector direction;
  /// Whether those rows depend on little else, as with a rare level. Then the posterior along it is nearly independent.
  bool isSeparate = false;
};

/// Orthonormal, and the most uncertain first.
std::vector<UncertainLine> findUncertainLines(const RowTarget& target, const Matrix& spread);

}  // namespace credence
