#include "forecast/predictive.hpp"

#include <algorithm>
#include <cmath>

#include "forecast/counts.hpp"
#include "kernels/mixture.hpp"
#include "kernels/roots.hpp"
#include "kernels/special.hpp"

namespace credence::forecast {
namespace {

/// The moments of max(Y, 0) for a normal Y.
Moments censorAtZero(const Moments& normal) {
  const double sd = std::sqrt(normal.variance);
  const double above = normalCdf(normal.mean / sd);
  const double mean = std::max(normal.mean * above + sd * normalPdf(normal.mean / sd), 0.0);
  return {mean, std::max((normal.mean - mean) * mean + normal.variance * above, 0.0)};
}

Mixture inUserUnits(const std::vector<Members>& structures, Index time, bool isNonNegative) {
  Index count = 0;
  for (const Members& members : structures) count += members.weights.size();
  Mixture mixture{Vector(count), Vector(count), Vector(count)};
  for (Index at = 0; const Members& members : structures) {
    for (Index draw = 0; draw < members.weights.size(); ++draw, ++at) {
      Moments moments = members.transform.toUser({members.means(time, draw), square(members.sds(time, draw))});
      if (isNonNegative && !members.transform.isCurved()) moments = censorAtZero(moments);
      mixture.weights[at] = members.weights[draw];
      mixture.means[at] = moments.mean;
      mixture.variances[at] = moments.variance;
    }
  }
  return mixture;
}

double probabilityBelow(const std::vector<Members>& structures, Index time, double value) {
  double probability = 0;
  for (const auto& [transform, weights, means, sds] : structures) {
    const double modelled = transform.toModel(value);
    for (Index draw = 0; draw < weights.size(); ++draw) {
      probability += weights[draw] * normalCdf((modelled - means(time, draw)) / sds(time, draw));
    }
  }
  return probability;
}

/// Searches in sds from the mean, so that the answer does not depend on the units.
double quantile(const std::vector<Members>& structures, Index time, const Level& level, double mean, double sd) {
  const auto excess = [&](double z) { return probabilityBelow(structures, time, mean + sd * z) - level.probability; };
  return mean + sd * findCrossing(excess, level.z, 0.2, 1e-7);
}

}  // namespace

Bands mix(const std::vector<Members>& structures, double level, bool isNonNegative) {
  const Level lower((1 - level) / 2);
  const Level middle(0.5);
  const Level upper((1 + level) / 2);
  Bands bands(structures.front().means.rows());
  for (Index time = 0; time < bands.mean.size(); ++time) {
    const Mixture mixture = inUserUnits(structures, time, isNonNegative);
    const double mean = bands.mean[time] = mixture.mean();
    const double sd = bands.sd[time] = std::sqrt(mixture.variance());
    const double atZero = isNonNegative ? probabilityBelow(structures, time, 0) : 0;
    const auto at = [&](const Level& wanted) {
      if (atZero >= wanted.probability) return 0.0;
      const double found = quantile(structures, time, wanted, mean, sd);
      return isNonNegative ? std::max(found, 0.0) : found;
    };
    // Under a very long tail, quantiles can lie closer together than the search's tolerance.
    bands.lower[time] = at(lower);
    bands.median[time] = std::max(at(middle), bands.lower[time]);
    bands.upper[time] = std::max(at(upper), bands.median[time]);
  }
  return bands;
}

Bands mixCounts(const std::vector<Members>& structures, double level, const CountNoise& noise) {
  Bands bands(structures.front().means.rows());
  for (Index time = 0; time < bands.mean.size(); ++time) {
    const Mixture mixture = inUserUnits(structures, time, false);
    const Moments rate =
        censorAtZero({mixture.mean(), std::max(mixture.variance() - noise.variance, 1e-6 * noise.variance)});
    const Moments count{rate.mean, rate.variance + noise.variance * rate.mean / noise.usualRate};
    bands.mean[time] = count.mean;
    bands.sd[time] = std::sqrt(count.variance);
    bands.lower[time] = countQuantile(count, (1 - level) / 2);
    bands.median[time] = countQuantile(count, 0.5);
    bands.upper[time] = countQuantile(count, (1 + level) / 2);
  }
  return bands;
}

double varianceAt(const std::vector<Members>& structures, Index time) {
  return inUserUnits(structures, time, false).variance();
}

}  // namespace credence::forecast
