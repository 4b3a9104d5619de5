#include "inference/bridge.hpp"

#include <algorithm>
#include <cmath>

#include "diagnostics/convergence.hpp"
#include "kernels/factor.hpp"
#include "kernels/products.hpp"
#include "kernels/roots.hpp"
#include "kernels/simd.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

/// 1 / (1 + exp(values − shift)).
Vector fallingLogistic(const Vector& values, double shift) { return 1 / (1 + simd::expMinus(values, shift).array()); }

/// For whitened draws. Many of a wide sample's correlations are noise, so the covariance is drawn towards the
/// identity by the share of its distance from it that chance explains (Ledoit and Wolf 2004).
Normal fitNormal(const Matrix& draws) {
  const Index d = draws.cols();
  const auto count = static_cast<double>(draws.rows());
  const Vector mean = draws.colwise().mean();
  const Matrix centred = (draws.rowwise() - mean.transpose()) / std::sqrt(count - 1);
  Matrix upper = Matrix::Zero(d, d);
  addSymmetricProduct(centred, centred, upper);
  const Matrix covariance = upper.selfadjointView<Eigen::Upper>();
  const Matrix sphere = covariance.diagonal().mean() * Matrix::Identity(d, d);
  // A chain's second moments have about half as many effective draws as it has draws.
  const double chance = 2 * (square(covariance.trace()) + covariance.squaredNorm()) / count;
  const double share = std::min(chance / (covariance - sphere).squaredNorm(), 1.0);
  // Reversed before and after, a Cholesky factor is the upper-triangular root.
  const std::optional<Matrix> root = cholesky(((1 - share) * covariance + share * sphere).reverse());
  return {mean, root ? Matrix(root->transpose().reverse()) : Matrix::Identity(d, d)};
}

}  // namespace

double bridgeLogRatio(const Vector& atFirst, const Vector& atSecond) {
  const Vector reversed = -atSecond;
  const auto imbalance = [&](double logRatio) {
    return std::log(fallingLogistic(atFirst, logRatio).mean() / fallingLogistic(reversed, -logRatio).mean());
  };
  return findCrossing(imbalance, atFirst.mean(), 0.5, 1e-7);
}

BridgeSampler::BridgeSampler(const Target& target, const Chains& chains, double seed) : target_(target), seed_(seed) {
  const Matrix draws = chains.whitenedDraws();
  const Index length = draws.rows() / Chains::kCount;
  std::vector<Index> early;
  std::vector<Index> late;
  for (Index i = 0; i < draws.rows(); ++i) (i % length < length / 2 ? early : late).push_back(i);

  const Normal fitted = fitNormal(draws(early, Eigen::placeholders::all));
  const Normal& whitening = chains.whitening();
  proposal_.shape = {whitening.mean + whitening.spread * fitted.mean, multiply(whitening.spread, fitted.spread)};
  const Matrix scores = multiplyTransposed(draws(late, Eigen::placeholders::all).rowwise() - fitted.mean.transpose(),
                                           invertUpper(fitted.spread));
  const double logNormaliser = 0.5 * static_cast<double>(draws.cols()) * kLogTwoPi + proposal_.shape.logDeterminant();
  const Vector logDensities = chains.logDensities()(late);
  chainLogRatios_ = (logDensities + 0.5 * scores.rowwise().squaredNorm()).array() + logNormaliser;
  blocks_ = 1 + std::ssize(late) / pairsPerBlock(target);
}

Vector BridgeSampler::runBlock(Index block) const {
  MirroredDraws draws =
      proposal_.drawAndEvaluate(target_, pairsPerBlock(target_), Random(seed_, Stream::bridge, block));
  return (draws.logDensities().colwise() - draws.logProposals()).transpose().reshaped();
}

void BridgeSampler::absorb(BlockResults results) {
  const Index size = results[0].size();
  Vector logRatios(size * std::ssize(results));
  for (Index block = 0; const Vector& result : results) logRatios.segment(size * block++, size) = result;
  const double value = bridgeLogRatio(chainLogRatios_, logRatios);

  // Frühwirth-Schnatter's (2004) error, with mirrored pairs and effective draws as the independent units.
  const auto relativeVariance = [](const Vector& terms) { return (terms.array() / terms.mean() - 1).square().mean(); };
  const Vector fromChains = fallingLogistic(chainLogRatios_, value);
  const Vector fromPairs = fallingLogistic(-logRatios, -value).reshaped(2, logRatios.size() / 2).colwise().sum();
  evidence_ = {value, std::sqrt(relativeVariance(fromChains) / effectiveSampleSize(fromChains, Chains::kCount) +
                                relativeVariance(fromPairs) / static_cast<double>(fromPairs.size()))};
  blocks_ = 0;
}

}  // namespace credence
