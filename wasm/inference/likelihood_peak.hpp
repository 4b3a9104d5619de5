#pragma once

#include <functional>

#include "inference/newton.hpp"
#include "priors/widening.hpp"

namespace credence {

/// Newton's method on from the posterior mode, without the coefficients' prior. A step that moves every linear
/// predictor by less than 1 proves that a peak is near. If steps stay long while they gain nothing, the data are
/// separated.
class LikelihoodPeak final : public ExpansionJob {
 public:
  /// No row is longer than `rowLengthBound`, which on large data settles the matter without a pass over the rows.
  LikelihoodPeak(const RowTarget& target, const Mode& mode, double rowLengthBound);
  /// Holds one term at zero, and stops early at a height that `isHighEnough`.
  LikelihoodPeak(const RowTarget& target, Vector start, const WidenableTerm& held,
                 std::function<bool(double)> isHighEnough);

  /// The log likelihood at the peak.
  [[nodiscard]] double height() const { return expansion_.value + gain_; }
  [[nodiscard]] Vector point() const { return point_ + step_; }
  [[nodiscard]] QuadraticLikelihood quadratic() const;
  /// The direction in which the likelihood rises without end; empty if there is none.
  [[nodiscard]] const Vector& separation() const { return separation_; }
  /// Whether that direction predicts every row perfectly.
  [[nodiscard]] bool isCompletelySeparated() const;

 private:
  std::optional<ExpansionRequest> next(const ExpansionRequest& asked, const Expansion& found) override;
  [[nodiscard]] ExpansionRequest requestAt(Vector point) const;

  double rowLengthBound_ = std::numeric_limits<double>::infinity();
  std::vector<Index> held_;
  std::function<bool(double)> isHighEnough_;
  Vector point_;
  Expansion expansion_{.value = -std::numeric_limits<double>::infinity()};
  Vector step_;
  double gain_ = 0;
  Vector separation_;
};

}  // namespace credence
