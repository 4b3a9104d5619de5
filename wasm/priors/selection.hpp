#pragma once

#include <vector>

#include "priors/geometry.hpp"

namespace credence {

/// Which of the columns under the default prior get a coefficient, and how they spread in the balanced experiment.
struct Selection {
  /// Whether the columns can make a constant: by an intercept, or by adding up to one.
  bool centred = false;
  /// The weights that make that constant, one for each design column.
  Vector constantWeights;
  /// The working columns, without the ones.
  std::vector<Index> slopes;
  /// Upper triangular: `spread`ᵀ`spread` is their covariance, or their second moments if not centred.
  Matrix spread;
  std::vector<Index> reported;
  /// Those that no experiment could tell from earlier ones.
  std::vector<Index> dropped;
};

Selection selectColumns(const Geometry& balanced, const Coding& coding, const std::vector<Index>& candidates);

std::vector<Index> afterOnes(std::vector<Index> columns);

/// The rules that `found` shows the rows to obey, without their names.
Constraints constraintsOf(const Geometry& geometry, const Independence& found, bool centred);

}  // namespace credence
