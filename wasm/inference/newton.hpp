#pragma once

#include <limits>

#include "inference/posterior.hpp"
#include "inference/row_blocks.hpp"

namespace credence {

struct Mode {
  /// Empty if the search could not evaluate its start.
  Vector point;
  double logDensity = -std::numeric_limits<double>::infinity();
  /// The Cholesky factor of minus the Hessian.
  Matrix factor;
  /// How that was found.
  Hessian hessian = Hessian::exact;
  /// Then it is found less exactly, in fewer passes.
  bool isOfLargeData = false;
  bool converged = false;

  [[nodiscard]] Normal laplace() const;
  [[nodiscard]] double laplaceEvidence() const;
  /// The log likelihood here, with its derivatives, given the prior that the mode was found under.
  [[nodiscard]] Expansion likelihood(const Layout& prior) const;
};

[[noreturn]] void failToEvaluate();

/// The Cholesky factor of a precision, made positive definite if it is not: away from the mode, a scale can bend the
/// wrong way.
Matrix factorPrecision(Matrix precision, Index coefficients);

/// Shortens a step that would change a hyperparameter by more than its curvature can speak for.
void limitScaleStep(Vector& step, Index coefficients);

/// Damped Newton's method for the posterior mode.
class Newton final : public ExpansionJob {
 public:
  static constexpr double kSmallDataTolerance = 1e-20;

  /// Ends with the first step whose squared length, in posterior sd, is below `tolerance`.
  Newton(const RowTarget& target, Vector start, Hessian hessian = Hessian::exact,
         double tolerance = kSmallDataTolerance);
  /// For large data: starts from the mode of a part of it. Without a tolerance this is the last search, which keeps
  /// that Hessian for as long as it serves.
  Newton(const RowTarget& target, const Mode& rough, std::optional<double> tolerance);
  /// For a model whose prior has just been stretched. On large data the expansion at the old mode is usually enough.
  Newton(const RowTarget& target, const Mode& before, const Layout& priorBefore, const Vector& stretch);

  [[nodiscard]] const Mode& mode() const { return mode_; }

 private:
  std::optional<ExpansionRequest> next(const ExpansionRequest& asked, const Expansion& found) override;
  std::optional<ExpansionRequest> backtrack(const Expansion& found);
  /// Along a rare level, even a step short in sd can move a linear predictor far past where the Hessian holds.
  [[nodiscard]] bool isSafeUnchecked() const;

  double tolerance_;
  /// A start worse than this is given up: a row that the part left out can make it absurd.
  std::optional<double> lowestStart_;
  bool reusesHessian_ = false;
  Mode mode_;
  Vector step_;
  /// The squared length of the last full step, in posterior sd.
  double decrement_ = std::numeric_limits<double>::infinity();
};

}  // namespace credence
