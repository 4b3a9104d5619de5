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

/// Along a separation each step moves a log odds or a log rate by 1. Beyond censored rows it moves a location by only
/// a part of the noise.
double shortShiftOf(const RowTarget& target) { return target.isDiscrete() ? 0.9 : 0.01; }

}  // namespace

LikelihoodPeak::LikelihoodPeak(const RowTarget& target, const Mode& mode, double rowLengthBound)
    : ExpansionJob(target, kStage, std::nullopt), rowLengthBound_(rowLengthBound) {
  Expansion inHand = mode.likelihood(target.layout());
  target.layout().flattened().addPrior(mode.point, inHand);
  ask(next({mode.point}, inHand));
}

LikelihoodPeak::LikelihoodPeak(const RowTarget& target, Vector start, const WidenableTerm& held,
                               std::function<bool(double)> isHighEnough)
    : ExpansionJob(target, kStage, std::nullopt), held_(held.coordinates()), isHighEnough_(std::move(isHighEnough)) {
  start(held_).setZero();
  ask(requestAt(std::move(start)));
}

ExpansionRequest LikelihoodPeak::requestAt(Vector point) const { return {.point = std::move(point), .isFlat = true}; }

bool LikelihoodPeak::isCompletelySeparated() const {
  // At a finite peak some outcome has a probability of a half at most.
  return target().isDiscrete() && target().layout().hyperparameters() == 0 && expansion_.value > -0.5;
}

QuadraticLikelihood LikelihoodPeak::quadratic() const {
  const Matrix whole = expansion_.precision.selfadjointView<Eigen::Upper>();
  return {expansion_.gradient + multiply(whole, point_), whole, target().coefficients()};
}

std::optional<ExpansionRequest> LikelihoodPeak::next(const ExpansionRequest& asked, const Expansion& found) {
  const double rounding = 1e-12 * (std::abs(found.value) + std::abs(target().constant()));
  if (!(found.value >= expansion_.value - rounding) || !std::isfinite(found.value + found.precision.sum())) {
    if (step_.size() == 0 || passes() >= kMostPasses) return std::nullopt;
    step_ /= 4;
    return requestAt(point_ + step_);
  }
  point_ = asked.point;
  expansion_ = found;
  const Index d = target().coefficients();
  Vector gradient = found.gradient;
  Matrix precision = found.precision;
  for (const Index k : held_) {
    gradient[k] = 0;
    precision.row(k).setZero();
    precision.col(k).setZero();
  }
  // Columns that these data confuse have no curvature at all.
  precision.diagonal() = precision.diagonal().array().abs() * (1 + 1e-14) + 1e-30;
  step_ = solveFactored(factorPrecision(precision, d), gradient);
  gain_ = step_.dot(gradient) / 2;
  if (isHighEnough_ && isHighEnough_(found.value)) return std::nullopt;

  const bool haveShapesSettled = (step_.tail(step_.size() - d).array().abs() < 0.3).all() || gain_ < 0.01;
  const double shortShift = shortShiftOf(target());
  const bool isShort =
      rowLengthBound_ * step_.head(d).norm() < shortShift || !(target().shifts(step_).maxCoeff() > shortShift);
  if ((isShort && haveShapesSettled) || passes() >= kMostPasses) return std::nullopt;
  // So small, because one far outlier also looks like separation until it is out of the way.
  if (gain_ < 1e-9 + rounding || isCompletelySeparated()) {
    separation_ = step_;
    return std::nullopt;
  }
  limitScaleStep(step_, d);
  return requestAt(point_ + step_);
}

}  // namespace credence
