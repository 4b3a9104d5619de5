#pragma once

#include <vector>

#include "design/frame.hpp"
#include "design/recipe.hpp"

namespace credence {

/// What the fitted values were made from.
struct CheckedModel {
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
  /// Where a row is censored, this is a draw from what it could have been.
  Vector observed;
  /// A column for each data set drawn from the posterior predictive distribution.
  Matrix simulated;
  /// Sampling weights, or ones.
  Vector weights;
  /// As in Responses.
  Vector censoring;
  /// The share of the predictive variance that comes from not knowing the parameters.
  Vector latentShares;
  /// Bin k is rows edges[k] up to edges[k + 1].
  std::vector<Index> edges;

  /// Residuals over the predictive sd.
  [[nodiscard]] Vector standardised(const VectorView& y) const { return (y - fitted).cwiseQuotient(sd); }
  [[nodiscard]] double average(const Vector& values) const { return weights.dot(values) / weights.sum(); }
  [[nodiscard]] Vector binMeans(const Vector& values) const;
  /// The sd of each bin's mean observation.
  [[nodiscard]] Vector binErrors() const;

  /// The same rows in order and in bins, less those without a fitted value or an observation.
  [[nodiscard]] SortedRows sorted() const;

 private:
  [[nodiscard]] Vector binSums(const Vector& values) const;
};

}  // namespace credence
