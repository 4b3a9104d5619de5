#include "regression/loo_rows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "diagnostics/pareto.hpp"
#include "kernels/simd.hpp"
#include "kernels/special.hpp"

namespace credence {
LooRows::LooRows(const FitState& state, const Model& model)
    : model_(model), posterior_(state), noiseVariances_((2 * posterior_.noise().logSigmas).array().exp()) {
  if (const auto& sample = state.posterior.sample) {
    logWeights_ = Vector::Zero(sample->weights.size());
    if (sample->logProposals.size() > 0) logWeights_ = sample->logDensities - sample->logProposals;
  }
}

double LooRows::paretoKLimit() const {
  // Under Laplace's normal, a few nodes cannot follow a row with much leverage.
  constexpr double kLargestLeverage = 0.5;
  // With known noise, one less the leverage must outlast rounding.
  if (posterior_.isNormalMixture())
    return model_.scale().isFree() ? std::numeric_limits<double>::infinity() : 1 - 1e-11;
  return logWeights_.size() > 0 ? credence::paretoKLimit(logWeights_.size()) : kLargestLeverage;
}

void LooRows::forEach(RowRange range, const std::function<void(Index, const RowLoo&)>& visit) const {
  if (posterior_.isNormalMixture()) {
    posterior_.forEachMixture(model_.data(), range,
                              [&](Index row, const Mixture& eta) { visit(row, exactly(row, eta)); });
  } else {
    posterior_.forEachPoints(model_.data(), range,
                             [&](Index row, const RowPoints& points) { visit(row, fromPoints(row, points)); });
  }
}

RowLoo LooRows::exactly(Index row, const Mixture& eta) const {
  const Observations& data = model_.data();
  const double y = data.y[row];
  const Vector leverages = eta.variances.cwiseQuotient(noiseVariances_);
  Vector surprise(leverages.size());
  for (Index k = 0; k < surprise.size(); ++k) {
    const double slack = std::max(1 - leverages[k], std::numeric_limits<double>::epsilon());
    surprise[k] = -normalLogDensity((y - eta.means[k]) / slack, noiseVariances_[k] / slack);
  }
  double heldOut = -posterior_.noise().logExpectation(surprise);
  if (model_.scale().isFree() && (std::isnan(heldOut) || leverages.maxCoeff() > 1 - 1e-6)) {
    heldOut = posterior_.spectrum().logDensityHeldOut(posterior_.loadingsOf(data, row), y - data.offset[row]);
  }
  const Mixture observation{eta.weights, eta.means, eta.variances + noiseVariances_};
  return {heldOut, logWeightedSumExp(observation.normalLogDensities(y), eta.weights), eta.weights.dot(leverages)};
}

RowLoo LooRows::fromPoints(Index row, const RowPoints& points) const {
  const Observations& data = model_.data();
  const Family& family = model_.family();
  const Vector each = family.logDensities(data.y[row], data.trials[row], points.eta, points.logScales);
  const double top = each.maxCoeff();
  const Vector densities = simd::expMinus(each, top);
  const double inSample = top + std::log(densities.dot(points.weights));
  if (logWeights_.size() > 0) {
    const SmoothedWeights others = smoothWeights(logWeights_ - each);
    return {top + std::log(densities.dot(others.weights)), inSample, others.paretoK};
  }
  RowTerms terms(1);
  family.addTerms({data.y.segment(row, 1), data.trials.segment(row, 1)}, Vector::Constant(1, points.etaMean),
                  points.weights.dot(points.logScales), 1, terms);
  // The nodes cannot follow a row that would move its own η by more than 2 sd if left out, whatever its leverage.
  const double k = std::max(terms.curvature[0] * square(points.etaSd), std::abs(terms.slope[0]) * points.etaSd / 4);
  return {top - std::log(densities.cwiseInverse().dot(points.weights)), inSample, k};
}

}  // namespace credence
