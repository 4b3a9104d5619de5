#include "kernels/mixture.hpp"

#include "kernels/roots.hpp"
#include "kernels/special.hpp"

namespace credence {

Level::Level(double probability) : probability(probability), z(normalQuantile(probability)) {}

double Mixture::variance() const {
  return (weights.array() * (variances.array() + (means.array() - mean()).square())).sum();
}

double Mixture::normalQuantile(const Level& level) const {
  const double centre = mean();
  const double sd = std::sqrt(variance());
  if (!(sd > 0)) return centre;

  double skewness = 0;
  double excessKurtosis = -3;
  double departure = 0;
  const double perSd = 1 / sd;
  for (Index k = 0; k < weights.size(); ++k) {
    const double shift = (means[k] - centre) * perSd;
    const double spread = variances[k] * perSd * perSd;
    skewness += weights[k] * shift * (square(shift) + 3 * spread);
    excessKurtosis += weights[k] * (square(square(shift)) + 6 * square(shift) * spread + 3 * square(spread));
    departure += weights[k] * (square(shift) + square(spread - 1));
  }
  const double z = level.z;
  // With components this alike, the Cornish-Fisher expansion is within about 10⁻⁵ sd.
  if (departure < 2e-3) return centre + sd * (z + skewness * (z * z - 1) / 6 + excessKurtosis * z * (z * z - 3) / 24);

  const auto excess = [&](double x) {
    double below = 0;
    for (Index k = 0; k < weights.size(); ++k) {
      below += weights[k] * normalCdf((x - means[k]) / std::sqrt(variances[k] + 1e-300));
    }
    return below - level.probability;
  };
  return findCrossing(excess, centre + sd * z, 0.02 * sd, 1e-7 * sd);
}

Vector Mixture::normalLogDensities(double value) const {
  Vector logDensities(weights.size());
  for (Index k = 0; k < weights.size(); ++k) {
    logDensities[k] = normalLogDensity(value - means[k], variances[k]);
  }
  return logDensities;
}

}  // namespace credence
