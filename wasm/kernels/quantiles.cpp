#include "kernels/quantiles.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace credence {

Vector weightedQuantiles(const VectorView& values, const VectorView& weights,
                         std::initializer_list<double> probabilities) {
  const auto count = static_cast<Index>(probabilities.size());
  const double lowest = values.minCoeff();
  const double range = values.maxCoeff() - lowest;
  if (!std::isfinite(range + values.sum())) return Vector::Constant(count, std::numeric_limits<double>::quiet_NaN());
  if (range < std::numeric_limits<double>::min() * 1e6) return Vector::Constant(count, lowest);

  const Index buckets = std::clamp<Index>(values.size() / 8, 1, 4096);
  const double perUnit = static_cast<double>(buckets - 1) / range;
  std::vector<std::uint16_t> bucketOf(static_cast<std::size_t>(values.size()));
  Vector mass = Vector::Zero(buckets);
  for (Index i = 0; i < values.size(); ++i) {
    // The sum's low bits are the nearest integer, without the range checks of a conversion.
    bucketOf[i] = static_cast<std::uint16_t>(std::bit_cast<std::uint64_t>((values[i] - lowest) * perUnit + 0x1p52));
    mass[bucketOf[i]] += weights[i];
  }

  // For each quantile, the weight that it needs from the wanted buckets alone.
  std::vector<std::uint8_t> wanted(static_cast<std::size_t>(buckets));
  std::vector<std::pair<Index, double>> places;
  for (double needed : probabilities) {
    Index bucket = 0;
    while (bucket + 1 < buckets && mass[bucket] < needed) needed -= mass[bucket++];
    wanted[bucket] = 1;
    places.emplace_back(bucket, needed);
  }
  std::vector<Index> members;
  for (Index i = 0; i < values.size(); ++i) {
    if (wanted[bucketOf[i]] != 0) members.push_back(i);
  }
  std::ranges::sort(members, [&](Index a, Index b) { return values[a] < values[b]; });

  Vector quantiles = Vector::Constant(count, lowest + range);
  for (Index q = 0; q < count; ++q) {
    auto [bucket, needed] = places[q];
    for (const Index i : members) {
      if (bucketOf[i] != bucket) continue;
      quantiles[q] = values[i];
      needed -= weights[i];
      if (needed <= 0) break;
    }
  }
  return quantiles;
}

}  // namespace credence
