#pragma once

#include <vector>

#include "design/frame.hpp"
#include "design/recipe.hpp"

namespace credence {

/// What the fitted values were made from.
struct Predictors {
  const Recipe& recipe;
  /// The rows that are checked.
  const Frame& table;
};

/// Predicted rows in ascending order of their fitted value, cut into bins.
struct SortedRows {
  /// Of the table.
  Vector rows;
  /// Among the rows that are checked.
  std::vector<Index> places;
  Vector fitted;
  Vector sd;
  Vector observed;
  /// A column for each data set drawn from the posterior predictive distribution.
  Matrix simulated;
  /// Bin k is rows edges[k] up to edges[k + 1].
  std::vector<Index> edges;
  /// The share of the predictive variance that comes from not knowing the parameters.
  Vector latentShares;

  /// Residuals over the predictive sd.
  [[nodiscard]] Vector standardised(const VectorView& y) const { return (y - fitted).cwiseQuotient(sd); }

  [[nodiscard]] Vector binMeans(const Vector& values) const {
    Vector means(std::ssize(edges) - 1);
    for (std::size_t k = 0; k + 1 < edges.size(); ++k) {
      means[static_cast<Index>(k)] = values.segment(edges[k], edges[k + 1] - edges[k]).mean();
    }
    return means;
  }

  /// The sd of each bin's mean observation.
  [[nodiscard]] Vector binErrors() const {
    Vector variances = binMeans(sd.cwiseAbs2());
    for (std::size_t k = 0; k + 1 < edges.size(); ++k) {
      variances[static_cast<Index>(k)] /= static_cast<double>(edges[k + 1] - edges[k]);
    }
    return variances.cwiseSqrt();
  }
};

}  // namespace credence
