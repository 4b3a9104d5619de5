#include "inference/posterior.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/special.hpp"

namespace credence {

double Sample::meanError(const VectorView& values, double mean) const {
  double total = 0;
  const double* value = values.data();
  const double* weight = weights.data();
  for (Index i = 0; i < values.size();) {
    double group = 0;
    for (const Index stop = std::min(i + groupSize, values.size()); i < stop; ++i) {
      group += weight[i] * (value[i] - mean);
    }
    total += square(group);
  }
  return std::sqrt(total);
}

double NoiseGrid::logSigmaQuantile(double probability) const {
  if (weights.size() == 1) return logSigmas[0];
  Index k = 0;
  while (k + 1 < weights.size() && probability > weights[k]) probability -= weights[k++];
  return logSigmas[k] + (std::min(probability / weights[k], 1.0) - 0.5) * (logSigmas[1] - logSigmas[0]);
}

NoiseGrid NoiseGrid::coarsened() const {
  if (weights.size() == 1) return *this;
  // The trapezoid rule converges geometrically: at this spacing its error is about 10⁻⁹.
  const double sd = std::sqrt(weights.dot((logSigmas.array() - weights.dot(logSigmas)).square().matrix()));
  const double spacing = std::min({0.9 * sd, 0.3 * std::sqrt(sd), 0.2});
  const Index stride = std::max<Index>(static_cast<Index>(spacing / (logSigmas[1] - logSigmas[0])), 1);
  const auto every = Eigen::seq(0, weights.size() - 1, stride);
  return {logSigmas(every), weights(every) / weights(every).sum()};
}

NormalMixture NormalMixture::of(const Normal& normal, double logSigma) {
  const Vector zeros = Vector::Zero(normal.mean.size());
  return {normal.mean, normal.spread, zeros, zeros, {.logSigmas = Vector::Constant(1, logSigma)}};
}

Components NormalMixture::componentsAt(const VectorView& logSigmas) const {
  Components parts{Matrix(singular.size(), logSigmas.size()), Matrix(singular.size(), logSigmas.size())};
  for (Index k = 0; k < logSigmas.size(); ++k) {
    const double noiseVariance = std::exp(2 * logSigmas[k]);
    const auto total = singular.array().square() + noiseVariance;
    parts.means.col(k) = singular.array() / total * projected.array();
    parts.variances.col(k) = noiseVariance / total;
  }
  return parts;
}

}  // namespace credence
