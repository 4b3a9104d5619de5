#include "forecast/counts.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/special.hpp"

namespace credence::forecast {

double countQuantile(const Moments& moments, double probability) {
  // So far from zero the count is normal, and the chance of a zero would underflow.
  constexpr double kLeastLogChance = -600;
  const double mean = moments.mean;
  if (!(mean > 0)) return 0;
  // No count varies less than one that takes only the two whole numbers around its mean.
  const double fraction = mean - std::floor(mean);
  const double variance = std::max({moments.variance, fraction * (1 - fraction), 1e-9 * mean});
  const double growth = 1 - mean / variance;
  const double start = mean * mean / variance;
  const double logChance = std::abs(growth) < 1e-9 ? -mean : start / growth * std::log1p(-growth);
  if (logChance < kLeastLogChance)
    return std::max(std::round(mean + normalQuantile(probability) * std::sqrt(variance)), 0.0);

  double chance = std::exp(logChance);
  double count = 0;
  double below = chance;
  while (below < probability) {
    chance *= (start + growth * count) / (count + 1);
    if (!(chance > 0) || below + chance == below) break;
    below += chance;
    ++count;
  }
  return count;
}

}  // namespace credence::forecast
