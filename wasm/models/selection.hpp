#pragma once

#include <vector>

#include "core/messages.hpp"
#include "models/geometry.hpp"

namespace credence {

/// Which of the columns under the default prior can be estimated, and how they spread.
struct Selection {
  /// Whether the columns can make a constant: by an intercept, or by adding up to one.
  bool centred = false;
  /// The weights that make that constant, one for each design column.
  Vector constantWeights;
  /// The working columns, without the ones.
  std::vector<Index> slopes;
  /// Upper triangular: `spread`ᵀ`spread` is their covariance, or their second moments if not centred.
  Matrix spread;
  /// The columns that get a coefficient.
  std::vector<Index> reported;
  Constraints constraints;
  Notes notes;
};

Selection selectColumns(const Geometry& geometry, const Recipe& recipe, Index rows,
                        const std::vector<Index>& candidates);

/// Notes on the columns that only their prior can tell from earlier ones.
Notes describeUnidentified(const Geometry& geometry, const Recipe& recipe, std::vector<Index> columns);

/// For a model with both default priors and the user's own, which nearly collinear columns tie together.
Notes describeEntangled(const Geometry& geometry, const Recipe& recipe, const std::vector<Index>& reported);

}  // namespace credence
