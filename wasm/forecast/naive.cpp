#include "forecast/naive.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/special.hpp"

namespace credence::forecast {
namespace {

/// Bounds the search through a series with many holes.
constexpr int kMostSeasonsBack = 8;

/// The last of the first `count` readings that lies at most half a step after `position`, or else the very first.
Index latestBy(const Series& series, Index count, double position) {
  const auto begin = series.position.begin();
  return std::max<Index>(std::upper_bound(begin, begin + count, position + 0.5) - begin - 1, 0);
}

/// The latest of the first `count` readings that lies whole seasons before `position`, or failing that the nearest.
Index sameSeasonBefore(const Series& series, Index count, double position, double lag) {
  const double seasons = std::max(std::ceil((position - series.position[count - 1] - 0.5) / lag), 1.0);
  for (int further = 0; further < kMostSeasonsBack; ++further) {
    const double wanted = position - (seasons + further) * lag;
    const Index found = latestBy(series, count, wanted);
    if (std::abs(series.position[found] - wanted) <= 0.5) return found;
  }
  return latestBy(series, count, position - seasons * lag);
}

}  // namespace

double naiveLag(const Series& series) {
  const auto week = std::ranges::find(series.seasons, "week", &Season::name);
  if (week != series.seasons.end()) return std::round(week->period);
  return series.seasons.empty() ? 1 : std::round(series.seasons.front().period);
}

Bands forecastNaively(const Series& series, const Vector& positions, double level) {
  const double lag = naiveLag(series);
  const Index count = series.value.size();
  const auto seasonsSince = [&](Index reading, double position) {
    return std::max((position - series.position[reading]) / lag, 1.0);
  };
  double squares = 0;
  double pairs = 0;
  for (Index t = 1; t < count; ++t) {
    if (series.position[t] - series.position[0] < lag - 0.5) continue;
    const Index earlier = sameSeasonBefore(series, t, series.position[t], lag);
    squares += square(series.observed[t] - series.observed[earlier]) / seasonsSince(earlier, series.position[t]);
    ++pairs;
  }
  Bands bands(positions.size());
  for (Index i = 0; i < positions.size(); ++i) {
    const Index earlier = sameSeasonBefore(series, count, positions[i], lag);
    bands.mean[i] = series.observed[earlier];
    bands.sd[i] = std::sqrt(squares / std::max(pairs, 1.0) * seasonsSince(earlier, positions[i]));
  }
  const double z = normalQuantile((1 + level) / 2);
  bands.median = bands.mean;
  bands.lower = bands.mean - z * bands.sd;
  bands.upper = bands.mean + z * bands.sd;
  return bands;
}

}  // namespace credence::forecast
