#include "inference/newton.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/messages.hpp"
#include "kernels/factor.hpp"
#include "kernels/gram.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

constexpr const char* kStage = "Finding the most probable fit";
constexpr int kMostPasses = 400;
/// On large data the Hessian hardly changes over a third of an sd, and the last step is taken anyway.
constexpr double kLargeDataTolerance = 0.1;
/// What a step with the Hessian of a part of the rows usually leaves of the squared distance.
constexpr double kUsualProgress = 2e-4;
constexpr double kLongestScaleStep = 1.5;

double longestOf(const VectorView& steps) { return steps.size() > 0 ? steps.cwiseAbs().maxCoeff() : 0; }

bool isNear(const Matrix& factor, const Matrix& other) {
  constexpr double kLargestChange = 0.025;
  return (factor.diagonal().cwiseQuotient(other.diagonal()).array() - 1).abs().maxCoeff() < kLargestChange;
}

}  // namespace

void failToEvaluate() {
  throw Error("out-of-range",
              "The model cannot be evaluated in floating point. Check for a huge offset, count or prior.");
}

Normal Mode::laplace() const { return {point, invertUpper(factor)}; }

double Mode::laplaceEvidence() const {
  return logDensity + 0.5 * static_cast<double>(point.size()) * kLogTwoPi - factor.diagonal().array().log().sum();
}

Expansion Mode::likelihood(const Layout& prior) const {
  Expansion rest{logDensity, Vector::Zero(point.size()), gramOf(factor)};
  prior.addPrior(point, rest, -1);
  // The subtraction leaves the rounding error of the prior's precision.
  rest.precision.diagonal().array() += 1e-14;
  return rest;
}

void limitScaleStep(Vector& step, Index coefficients) {
  step *= std::min(1.0, kLongestScaleStep / longestOf(step.tail(step.size() - coefficients)));
}

Matrix factorPrecision(Matrix precision, Index coefficients) {
  if (auto factor = cholesky(precision)) return std::move(*factor);
  for (Index k = coefficients; k < precision.cols(); ++k) {
    precision.col(k).head(k).setZero();
    precision(k, k) = std::max(std::abs(precision(k, k)), 0.1);
  }
  precision.diagonal() = precision.diagonal().cwiseAbs();
  if (auto factor = ridgedCholesky(std::move(precision))) return std::move(*factor);
  failToEvaluate();
}

Newton::Newton(const RowTarget& target, Vector start, Hessian hessian, double tolerance)
    : ExpansionJob(target, kStage, ExpansionRequest{std::move(start), hessian}), tolerance_(tolerance) {}

Newton::Newton(const RowTarget& target, const Mode& rough, std::optional<double> tolerance)
    : ExpansionJob(target, kStage, ExpansionRequest{rough.point, tolerance ? rough.hessian : Hessian::none}),
      tolerance_(tolerance.value_or(kLargeDataTolerance)),
      lowestStart_(rough.logDensity - std::abs(rough.logDensity)),
      reusesHessian_(!tolerance),
      mode_{.factor = rough.factor, .hessian = rough.hessian, .isOfLargeData = true} {}

Newton::Newton(const RowTarget& target, const Mode& before, const Layout& priorBefore, const Vector& stretch)
    : ExpansionJob(target, kStage, std::nullopt),
      tolerance_(before.isOfLargeData ? kLargeDataTolerance : kSmallDataTolerance),
      reusesHessian_(before.isOfLargeData),
      mode_{.isOfLargeData = before.isOfLargeData} {
  Vector factors = stretch;
  factors.tail(priorBefore.hyperparameters()).setOnes();
  const Vector point = before.point.cwiseQuotient(factors);
  Expansion inHand = before.likelihood(priorBefore);
  inHand.gradient.array() *= factors.array();
  inHand.precision = factors.asDiagonal() * inHand.precision * factors.asDiagonal();
  target.layout().addPrior(point, inHand);
  if (reusesHessian_) mode_.factor = factorPrecision(inHand.precision, target.coefficients());
  ask(next({point, before.hessian}, inHand));
}

std::optional<ExpansionRequest> Newton::next(const ExpansionRequest& asked, const Expansion& found) {
  if (const auto lowest = std::exchange(lowestStart_, std::nullopt); lowest && !(found.value >= *lowest)) {
    return ExpansionRequest{target().layout().priorMode(), mode_.hessian};
  }
  const double rounding = 1e-12 * (std::abs(mode_.logDensity) + std::abs(target().constant()));
  if (!(found.value >= mode_.logDensity - rounding) ||
      !std::isfinite(found.value + found.gradient.sum() + found.precision.sum())) {
    return backtrack(found);
  }
  const Index d = target().coefficients();
  mode_.point = asked.point;
  mode_.logDensity = found.value;
  const bool withHessian = asked.hessian != Hessian::none;
  bool isSettled = withHessian;
  if (withHessian) {
    const Matrix before = std::exchange(mode_.factor, factorPrecision(found.precision, d));
    mode_.hessian = asked.hessian;
    // Along a rare level even a short step changes the curvature, so there the loose tolerance must wait.
    if (reusesHessian_) isSettled = isNear(before, mode_.factor);
  }
  step_ = solveFactored(mode_.factor, found.gradient);
  const double previous = std::exchange(decrement_, step_.dot(found.gradient));

  const bool stalledByRounding = decrement_ < 1e-6 && decrement_ > 0.9 * previous;
  if (isSettled && (stalledByRounding || (decrement_ < tolerance_ && isSafeUnchecked()))) {
    mode_.point += step_;
    mode_.logDensity += decrement_ / 2;
    mode_.converged = true;
    return std::nullopt;
  }
  if (passes() >= kMostPasses) return std::nullopt;
  limitScaleStep(step_, d);
  const double progress = passes() > 1 ? decrement_ / previous : kUsualProgress;
  const bool nearlyThere = decrement_ * progress < tolerance_;
  const bool needsHessian = !reusesHessian_ || progress > 0.05 || nearlyThere;
  return ExpansionRequest{mode_.point + step_, needsHessian ? mode_.hessian : Hessian::none};
}

bool Newton::isSafeUnchecked() const {
  constexpr double kNothingLeft = 1e-16;
  constexpr double kLargestPriorShare = 0.01;
  if (decrement_ < kNothingLeft) return true;
  // Where the data bound every direction, a row moves by a fraction of its sd, which is not worth a pass.
  if (reusesHessian_ && invertUpper(mode_.factor).squaredNorm() < kLargestPriorShare) return true;
  const double longest = reusesHessian_ ? 0.1 : 1;
  if (longestOf(step_.tail(target().layout().hyperparameters())) > longest / 4) return false;
  return target().shifts(step_).maxCoeff() < longest;
}

std::optional<ExpansionRequest> Newton::backtrack(const Expansion& found) {
  if (step_.size() == 0 || passes() >= kMostPasses) return std::nullopt;
  const bool farTooLong = !(mode_.logDensity - found.value < 100 * decrement_);
  step_ *= farTooLong ? 0.1 : 0.5;
  return ExpansionRequest{mode_.point + step_, mode_.hessian};
}

}  // namespace credence
