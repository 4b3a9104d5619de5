#include "forecast/predictive.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/mixture.hpp"
#include "kernels/roots.hpp"
#include "kernels/special.hpp"

namespace credence::forecast {
namespace {

Mixture inUserUnits(const std::vector<Members>& structures, Index time) {
  Index count = 0;
  for (const Members& members : structures) count += members.weights.size();
  Mixture mixture{Vector(count), Vector(count), Vector(count)};
  for (Index at = 0; const Members& members : structures) {
    for (Index draw = 0; draw < members.weights.size(); ++draw, ++at) {
      const Moments moments = members.transform.toUser({members.means(time, draw), square(members.sds(time, draw))});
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

/// The moments of max(Y, 0) for each normal component Y.
void censorAtZero(Mixture& mixture) {
  for (Index k = 0; k < mixture.weights.size(); ++k) {
    const double mean = mixture.means[k];
    const double sd = std::sqrt(mixture.variances[k]);
    const double above = normalCdf(mean / sd);
    mixture.means[k] = std::max(mean * above + sd * normalPdf(mean / sd), 0.0);
    mixture.variances[k] = std::max((mean - mixture.means[k]) * mixture.means[k] + square(sd) * above, 0.0);
  }
}

}  // namespace

Bands mix(const std::vector<Members>& structures, double level, bool restsOnZero) {
  const Level lower((1 - level) / 2);
  const Level middle(0.5);
  const Level upper((1 + level) / 2);
  Bands bands(structures.front().means.rows());
  for (Index time = 0; time < bands.mean.size(); ++time) {
    Mixture mixture = inUserUnits(structures, time);
    const double mean = mixture.mean();
    const double sd = std::sqrt(mixture.variance());
    if (restsOnZero) censorAtZero(mixture);
    bands.mean[time] = mixture.mean();
    bands.sd[time] = std::sqrt(mixture.variance());
    // Under a very long tail, quantiles can lie closer together than the search's tolerance.
    bands.lower[time] = quantile(structures, time, lower, mean, sd);
    bands.median[time] = std::max(quantile(structures, time, middle, mean, sd), bands.lower[time]);
    bands.upper[time] = std::max(quantile(structures, time, upper, mean, sd), bands.median[time]);
  }
  return bands;
}

}  // namespace credence::forecast
