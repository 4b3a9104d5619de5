#pragma once

#include <vector>

#include "families/registry.hpp"

namespace credence {

/// A log density to second order.
struct Expansion {
  double value = 0;
  Vector gradient;
  /// Minus the Hessian, in the upper triangle. Empty unless asked for.
  Matrix precision;
};

/// The coordinates of a model's parameters, and their prior. First come the coefficients, which are N(0, I). Then come
/// either the logs of the shapes' scales, or an ordinal model's first threshold and the log of each gap.
struct Layout {
  Index coefficients = 0;
  std::vector<Shape> shapes;
  Index thresholds = 0;
  /// Divided by this, the thresholds give the levels Dirichlet(1, …, 1) probabilities.
  double thresholdWidth = 1;
  /// Leaves out the coefficients' prior.
  bool isFlat = false;

  [[nodiscard]] Index hyperparameters() const { return std::ssize(shapes) + thresholds; }
  [[nodiscard]] Index dimension() const { return coefficients + hyperparameters(); }
  [[nodiscard]] Vector priorMode() const;
  [[nodiscard]] double logPrior(const Vector& point) const;
  /// Adds `sign` times the log prior, with as many derivatives as `sum` has room for.
  void addPrior(const Vector& point, Expansion& sum, double sign = 1) const;
  /// At the centre plus and minus each row of `steps`.
  void addMirroredPriors(const Vector& centre, const Matrix& steps, Matrix& totals) const;
  [[nodiscard]] Vector drawFromPrior(Random& random) const;
  /// The shapes or thresholds themselves, for each row of `points`.
  [[nodiscard]] Matrix naturalValues(const MatrixView& points) const;

  /// With nothing to hold the coefficients or the thresholds back.
  [[nodiscard]] Layout flattened() const;
  /// Widens each shape's or threshold's prior by its entry of `factors`, which has one for every coordinate.
  void stretch(const Vector& factors);

  void fields(auto&& field) {
    field("coefficients", coefficients);
    field("shapes", shapes);
    field("thresholds", thresholds);
    field("thresholdWidth", thresholdWidth);
  }
};

}  // namespace credence
