#include "regression/loo_rows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "diagnostics/pareto.hpp"
#include "kernels/simd.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

/// The density of a row given the others and σ, from its residual and the variance of its η with it in the fit.
double heldOutLogDensity(double residual, double etaVariance, double noiseVariance) {
  const double slack = std::max(1 - etaVariance / noiseVariance, std::numeric_limits<double>::epsilon());
  return normalLogDensity(residual / slack, noiseVariance / slack);
}

}  // namespace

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
  if (posterior_.isNormalMixture()) return std::numeric_limits<double>::infinity();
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
  const double y = model_.data().y[row];
  const Index last = eta.weights.size() - 1;
  Vector surprise(last + 1);
  for (Index k = 0; k <= last; ++k)
    surprise[k] = -heldOutLogDensity(y - eta.means[k], eta.variances[k], noiseVariances_[k]);
  double heldOut = -logWeightedSumExp(surprise, eta.weights);
  // Without a gross outlier, σ can move off the grid that suits the whole data.
  const auto shareAt = [&](Index k) { return eta.weights[k] * std::exp(surprise[k] + heldOut); };
  if (last > 0 && std::max(shareAt(0), shareAt(last)) > 1e-4) heldOut = integrateWithout(row);
  const Mixture observation{eta.weights, eta.means, eta.variances + noiseVariances_};
  return {heldOut, observation.normalLogDensity(y), eta.weights.dot(eta.variances.cwiseQuotient(noiseVariances_))};
}

double LooRows::integrateWithout(Index row) const {
  if (!exact_) exact_.emplace(model_);
  const NormalMixture& mixture = exact_->posterior();
  const Vector loadings = mixture.basis.transpose() * model_.data().z.row(row).transpose();
  const double response = model_.data().y[row] - model_.data().offset[row];
  const NoiseIntegral others = exact_->integrate([&](double logSigma) {
    const Components parts = mixture.componentsAt(Vector::Constant(1, logSigma));
    return -heldOutLogDensity(response - loadings.dot(parts.means.col(0)),
                              loadings.cwiseAbs2().dot(parts.variances.col(0)), std::exp(2 * logSigma));
  });
  return exact_->logEvidence() - others.logTotal;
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
