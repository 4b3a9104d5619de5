#include "kernels/quantiles.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "kernels/simd.hpp"

namespace credence {

std::array<double, 2> rangeOf(const VectorView& values) {
  // Two halves at once, so that no comparison waits for the one before it.
  const double* front = values.data();
  const double* back = front + (values.size() / 2);
  simd::Pair low = simd::splat(front[0]);
  simd::Pair high = low;
  simd::forEachPair(values.size() - (values.size() / 2), [&](auto lanes) {
    low = simd::min(low, simd::min(lanes.read(front), lanes.read(back)));
    high = simd::max(high, simd::max(lanes.read(front), lanes.read(back)));
  });
  return {std::min(low[0], low[1]), std::max(high[0], high[1])};
}

Vector weightedQuantiles(const VectorView& values, const VectorView& weights,
                         std::initializer_list<double> probabilities) {
  const auto count = static_cast<Index>(probabilities.size());
  const double* value = values.data();
  simd::Pair low = simd::splat(value[0]);
  simd::Pair high = low;
  simd::Pair total{};
  simd::forEachPair(values.size(), [&](auto lanes) {
    low = simd::min(low, lanes.read(value));
    high = simd::max(high, lanes.read(value));
    total += lanes.read(value);
  });
  const double lowest = std::min(low[0], low[1]);
  const double range = std::max(high[0], high[1]) - lowest;
  if (!std::isfinite(range + simd::sum(total)))
    return Vector::Constant(count, std::numeric_limits<double>::quiet_NaN());
  if (range < std::numeric_limits<double>::min() * 1e6) return Vector::Constant(count, lowest);

  const Index buckets = std::clamp<Index>(values.size() / 8, 1, 4096);
  const double perUnit = static_cast<double>(buckets - 1) / range;
  std::vector<std::uint16_t> bucketOf(static_cast<std::size_t>(values.size()));
  Vector mass = Vector::Zero(buckets);
  const double* weight = weights.data();
  for (Index i = 0, size = values.size(); i < size; ++i) {
    // The sum's low bits are the nearest integer, without the range checks of a conversion.
    bucketOf[i] = static_cast<std::uint16_t>(std::bit_cast<std::uint64_t>((value[i] - lowest) * perUnit + 0x1p52));
    mass[bucketOf[i]] += weight[i];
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
  const std::uint8_t* isWanted = wanted.data();
  for (const std::uint16_t& bucket : bucketOf) {
    if (isWanted[bucket] != 0) members.push_back(&bucket - bucketOf.data());
  }
  std::ranges::sort(members, [&](Index a, Index b) { return value[a] < value[b]; });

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
