#include "inference/likelihood_peak.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/factor.hpp"
#include "kernels/products.hpp"

namespace credence {
namespace {

constexpr const char* kStage = "Seeing how far the data reach";
constexpr int kMostPasses = 100;
constexpr double kShortShift = 0.9;

}  // namespace

LikelihoodPeak::LikelihoodPeak(const Model& model, const Mode& mode, double rowLengthBound)
    : ExpansionJob(model, kStage, std::nullopt), rowLengthBound_(rowLengthBound) {
  ask(next({mode.point}, mode.withoutPrior(model.coefficients())));
}

LikelihoodPeak::LikelihoodPeak(const Model& model, Vector start, const WidenableTerm& held,
                               std::function<bool(double)> isHighEnough)
    : ExpansionJob(model, kStage, std::nullopt), held_(held), isHighEnough_(std::move(isHighEnough)) {
  start.segment(held.first, held.count).setZero();
  ask(requestAt(std::move(start)));
}

ExpansionRequest LikelihoodPeak::requestAt(Vector point) const { return {.point = std::move(point), .isFlat = true}; }

bool LikelihoodPeak::isCompletelySeparated() const {
  // At a finite peak some outcome has a probability of a half at most.
  return model().family().link() != Link::identity && expansion_.value > -0.5;
}

QuadraticLikelihood LikelihoodPeak::quadratic() const {
  const Matrix whole = expansion_.precision.selfadjointView<Eigen::Upper>();
  return {expansion_.gradient + multiply(whole, point_), expansion_.precision, model().coefficients()};
}

std::optional<ExpansionRequest> LikelihoodPeak::next(const ExpansionRequest& asked, const Expansion& found) {
  const double rounding = 1e-12 * (std::abs(found.value) + std::abs(model().constant()));
  if (!(found.value >= expansion_.value - rounding) || !std::isfinite(found.value + found.precision.sum())) {
    if (step_.size() == 0 || passes() >= kMostPasses) return std::nullopt;
    step_ /= 4;
    return requestAt(point_ + step_);
  }
  point_ = asked.point;
  expansion_ = found;
  const Index d = model().coefficients();
  Vector gradient = found.gradient;
  Matrix precision = found.precision;
  gradient.segment(held_.first, held_.count).setZero();
  precision.middleRows(held_.first, held_.count).setZero();
  precision.middleCols(held_.first, held_.count).setZero();
  // Columns that these data confuse have no curvature at all.
  precision.diagonal() = precision.diagonal().array().abs() * (1 + 1e-14) + 1e-30;
  step_ = solveFactored(factorPrecision(precision, d), gradient);
  gain_ = step_.dot(gradient) / 2;
  if (isHighEnough_ && isHighEnough_(found.value)) return std::nullopt;

  const bool isShort = rowLengthBound_ * step_.head(d).norm() < kShortShift ||
                       !(model().shifts(step_).cwiseAbs().maxCoeff() > kShortShift);
  if (isShort || passes() >= kMostPasses) return std::nullopt;
  // So small, because one far outlier also looks like separation until it is out of the way.
  if (gain_ < 1e-9 + rounding || isCompletelySeparated()) {
    separation_ = step_.head(d);
    return std::nullopt;
  }
  limitScaleStep(step_, d);
  return requestAt(point_ + step_);
}

}  // namespace credence
