#include "families/predictive.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "kernels/roots.hpp"

namespace credence {

WeightedPoints mergeAlike(const std::pair<MatrixView, VectorView>& weighted, double latentShare) {
  const auto& [points, weights] = weighted;
  const Vector means = points.transpose() * weights;
  Vector sds(means.size());
  std::vector<Index> cells(static_cast<std::size_t>(points.rows()));
  Index cellCount = 1;
  for (Index a = 0; a < points.cols(); ++a) {
    const auto values = points.col(a);
    sds[a] = std::sqrt(weights.dot((values.array() - means[a]).square().matrix()));
    // The others are logs or log odds, so their sd says by itself how much they matter.
    const double wanted =
        a == 0 ? 64 * (latentShare < 1 ? latentShare : 1) : std::min(2 + 20 * sds[a], 7.0) * (sds[a] > 0.02);
    const double lowest = values.minCoeff();
    const double range = values.maxCoeff() - lowest;
    if (wanted < 2 || !std::isnormal(range)) continue;
    const auto bins = static_cast<Index>(wanted);
    const double perUnit = (static_cast<double>(bins) - 1e-6) / range;
    for (Index i = 0; i < points.rows(); ++i)
      cells[i] = cells[i] * bins + static_cast<Index>((values[i] - lowest) * perUnit);
    cellCount *= bins;
  }
  Matrix sums = Matrix::Zero(cellCount, 1 + points.cols());
  for (Index i = 0; i < points.rows(); ++i) sums(cells[i], 0) += weights[i];
  for (Index a = 0; a < points.cols(); ++a) {
    for (Index i = 0; i < points.rows(); ++i) sums(cells[i], 1 + a) += weights[i] * (points(i, a) - means[a]);
  }
  const Index count = (sums.col(0).array() > 1e-12).count();
  WeightedPoints merged{Matrix(count, points.cols()), Vector(count)};
  for (Index k = 0; const auto& sum : sums.rowwise()) {
    if (!(sum[0] > 1e-12)) continue;
    merged.weights[k] = sum[0];
    merged.points.row(k++) = sum.tail(points.cols()) / sum[0];
  }
  for (Index a = 0; a < points.cols(); ++a) {
    const double left = std::sqrt(merged.weights.dot(merged.points.col(a).cwiseAbs2()));
    merged.points.col(a) = (left > 0.5 * sds[a] ? sds[a] / left : 1) * merged.points.col(a).array() + means[a];
  }
  return merged;
}

double continuousQuantile(const FamilyEntry& entry, Batch batch, const Mixture& moments, const Level& level) {
  // The search is on the scale of η, which has no ends.
  const auto responseAt = [&](double place) {
    if (entry.link == Link::identity) return place;
    const double power = std::exp(std::clamp(place, -700.0, entry.link == Link::log ? 700.0 : 36.0));
    return entry.link == Link::log ? power : power / (1 + power);
  };
  const double oneTrial = 1;
  Statistics statistics{};
  batch.first = {&statistics[0], false};
  batch.second = {&statistics[1], false};
  Matrix logBelow(batch.count, 1);
  // On the scale of normal quantiles, where a distribution function is nearly straight.
  const auto excess = [&](double place) {
    const double y = responseAt(place);
    entry.distribution->summarise(1, &y, &oneTrial, &statistics[0], &statistics[1]);
    entry.distribution->expand(batch, Side::below, Order::value, logBelow);
    return Level(std::clamp(moments.weights.dot(simd::expMinus(logBelow, 0)), 1e-15, 1 - 1e-15)).z - level.z;
  };
  const double centre = moments.weights.dot(Eigen::Map<const Vector>(batch.arguments[0].values, batch.count));
  const double mean = moments.mean();
  double spread = std::sqrt(moments.variance());
  if (entry.link != Link::identity)
    spread = std::fmin(spread / (entry.link == Link::log ? mean : mean * (1 - mean)), 2.0);
  return responseAt(findCrossing(excess, centre + level.z * spread, spread / 4, 1e-4 * spread));
}

}  // namespace credence
