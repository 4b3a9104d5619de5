#include "inference/proposal.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "inference/row_blocks.hpp"
#include "kernels/products.hpp"
#include "kernels/simd.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

constexpr double kLongTailDegrees = 4;

Vector standardLogDensities(const MatrixView& z, double degrees) {
  const auto dimension = static_cast<double>(z.cols());
  Vector result = rowSquares(z);
  if (degrees == 0) return -0.5 * (result.array() + dimension * kLogTwoPi);
  const double power = (degrees + dimension) / 2;
  const double constant =
      std::lgamma(power) - std::lgamma(degrees / 2) - dimension / 2 * std::log(degrees * std::numbers::pi);
  simd::forEachPair(result.size(), [&](auto lanes) {
    lanes.write(result.data(), constant - power * simd::log1p(lanes.read(result.data()) / degrees));
  });
  return result;
}

}  // namespace

MirroredDraws Proposal::draw(Index pairs, Random random) const {
  Matrix z(pairs, shape.mean.size());
  const Index body = z.cols() - longTails;
  const auto logDensitiesOf = [&](const Matrix& points) {
    Vector found = standardLogDensities(points.leftCols(body), degrees).array() - shape.logDeterminant();
    for (Index j = body; j < z.cols(); ++j) found += standardLogDensities(points.col(j), kLongTailDegrees);
    return found;
  };
  // Pair by pair, so that a shorter run is the start of a longer one.
  for (Index pair = 0; pair < pairs; ++pair) {
    random.student(degrees, &z(pair, 0), body, pairs);
    for (Index j = body; j < z.cols(); ++j) random.student(kLongTailDegrees, &z(pair, j), 1, pairs);
  }
  Vector logDensities = logDensitiesOf(z);
  if (!bends.empty()) {
    for (const Bend& bend : bends) logDensities -= bend.apply(z);
    Matrix images = -z;
    Vector ofImages = Vector::Zero(pairs);
    for (const Bend& bend : std::views::reverse(bends)) ofImages += bend.undo(images);
    ofImages += logDensitiesOf(images);
    for (Index i = 0; i < pairs; ++i) {
      const auto [lower, higher] = std::minmax({logDensities[i], ofImages[i]});
      logDensities[i] = higher + std::log((1 + std::exp(lower - higher)) / 2);
    }
  }
  MirroredDraws draws(pairs, z.cols());
  multiplyTransposed(z, shape.spread, draws.steps());
  draws.logProposals() = logDensities;
  return draws;
}

MirroredDraws Proposal::drawAndEvaluate(const Target& target, Index pairs, Random random) const {
  MirroredDraws draws = draw(pairs, random);
  draws.logDensities() = target.mirroredLogDensities(shape.mean, draws.steps());
  return draws;
}

Index pairsPerBlock(const Target& target) {
  // Each block works out the centre again, so a very small one may cost twice the usual.
  const double affordable = kBlockCost / target.cost() / 8;
  return 8 * static_cast<Index>(std::clamp(std::max(affordable, std::min(2 * affordable, 4.0)), 1.0, 128.0));
}

}  // namespace credence
