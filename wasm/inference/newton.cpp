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

bool isNear(const Matrix& factor, const Matrix& other) {
  constexpr double kLargestChange = 0.025;
  return (factor.diagonal().cwiseQuotient(other.diagonal()).array() - 1).abs().maxCoeff() < kLargestChange;
}

[[noreturn]] void failToEvaluate() {
  throw Error("out-of-range",
              "The model cannot be evaluated in floating point. Check for a huge offset, count or prior.");
}

}  // namespace

Normal Mode::laplace() const { return {point, invertUpper(factor)}; }

double Mode::laplaceEvidence() const {
  return logDensity + 0.5 * static_cast<double>(point.size()) * kLogTwoPi - factor.diagonal().array().log().sum();
}

double Mode::logDensityWithoutPrior(Index coefficients) const {
  return logDensity - standardNormalLogDensity(point.head(coefficients).squaredNorm(), coefficients);
}

Expansion Mode::withoutPrior(Index coefficients) const {
  Expansion rest{logDensityWithoutPrior(coefficients), Vector::Zero(point.size()), gramOf(factor)};
  rest.gradient.head(coefficients) = point.head(coefficients);
  // The subtraction leaves the rounding error of the prior's precision.
  rest.precision.diagonal().head(coefficients).array() -= 1 - 1e-14;
  return rest;
}

void limitScaleStep(Vector& step, Index coefficients) {
  if (step.size() > coefficients) step *= std::min(1.0, kLongestScaleStep / std::abs(step[coefficients]));
}

Matrix factorPrecision(Matrix precision, Index coefficients) {
  if (auto factor = cholesky(precision)) return std::move(*factor);
  if (precision.cols() > coefficients) {
    precision.col(coefficients).head(coefficients).setZero();
    precision(coefficients, coefficients) = std::max(std::abs(precision(coefficients, coefficients)), 0.1);
  }
  if (auto factor = ridgedCholesky(std::move(precision))) return std::move(*factor);
  failToEvaluate();
}

Newton::Newton(const Model& model, Vector start, Hessian hessian, double tolerance)
    : ExpansionJob(model, kStage, ExpansionRequest{std::move(start), hessian}), tolerance_(tolerance) {}

Newton::Newton(const Model& model, const Mode& rough, std::optional<double> tolerance)
    : ExpansionJob(model, kStage, ExpansionRequest{rough.point, tolerance ? rough.hessian : Hessian::none}),
      tolerance_(tolerance.value_or(kLargeDataTolerance)),
      lowestStart_(rough.logDensity - std::abs(rough.logDensity)),
      reusesHessian_(!tolerance),
      mode_{.factor = rough.factor, .hessian = rough.hessian, .isOfLargeData = true} {}

Newton::Newton(const Model& model, const Mode& before, const Vector& stretch)
    : ExpansionJob(model, kStage, std::nullopt),
      tolerance_(before.isOfLargeData ? kLargeDataTolerance : kSmallDataTolerance),
      reusesHessian_(before.isOfLargeData),
      mode_{.isOfLargeData = before.isOfLargeData} {
  Vector factors = Vector::Ones(model.dimension());
  factors.head(stretch.size()) = stretch;
  const Vector point = before.point.cwiseQuotient(factors);
  Expansion inHand = before.withoutPrior(model.coefficients());
  inHand.gradient.array() *= factors.array();
  inHand.precision = factors.asDiagonal() * inHand.precision * factors.asDiagonal();
  model.addCoefficientPrior(point, inHand);
  if (reusesHessian_) mode_.factor = factorPrecision(inHand.precision, model.coefficients());
  ask(next({point, before.hessian}, inHand));
}

std::optional<ExpansionRequest> Newton::next(const ExpansionRequest& asked, const Expansion& found) {
  if (const auto lowest = std::exchange(lowestStart_, std::nullopt); lowest && !(found.value >= *lowest)) {
    return ExpansionRequest{model().priorMode(), mode_.hessian};
  }
  const double rounding = 1e-12 * (std::abs(mode_.logDensity) + std::abs(model().constant()));
  if (!(found.value >= mode_.logDensity - rounding) || !std::isfinite(found.value + found.gradient.sum())) {
    return backtrack(found);
  }
  const Index d = model().coefficients();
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
  const bool scaleJumps = model().scale().isFree() && std::abs(step_[model().coefficients()]) > longest / 4;
  if (scaleJumps) return false;
  return model().family().link() == Link::identity || model().shifts(step_).cwiseAbs().maxCoeff() < longest;
}

std::optional<ExpansionRequest> Newton::backtrack(const Expansion& found) {
  if (step_.size() == 0) failToEvaluate();
  if (passes() >= kMostPasses) return std::nullopt;
  const bool farTooLong = !(mode_.logDensity - found.value < 100 * decrement_);
  step_ *= farTooLong ? 0.1 : 0.5;
  return ExpansionRequest{mode_.point + step_, mode_.hessian};
}

}  // namespace credence
