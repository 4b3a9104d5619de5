#pragma once

#include <vector>

#include "design/design.hpp"
#include "priors/geometry.hpp"

namespace credence {

/// The design as it would be if its variables varied independently, and a category's levels were equally common.
/// Variables that read the same data column cannot vary apart, so together they make one block.
struct BalancedExperiment {
  Geometry geometry;
  /// For each design column, the blocks that it multiplies, ascending.
  std::vector<std::vector<Index>> blocksOf;
  /// For each block, whether it is categories or just two values.
  std::vector<bool> isDiscrete;

  [[nodiscard]] bool isAllDiscrete(const std::vector<Index>& blocks) const;
};

/// `observed` is the geometry of the rows as they are. `weights` is how much each row counts, or empty if all are
/// equal.
BalancedExperiment balance(const LearntPredictor& learnt, const Geometry& observed, const Vector& weights);

}  // namespace credence
