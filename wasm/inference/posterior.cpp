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

NormalMixture NormalMixture::of(const Normal& normal, double logSigma) {
  const Vector zeros = Vector::Zero(normal.mean.size());
  return {normal.mean, normal.spread, {zeros, zeros}, {.logSigmas = Vector::Constant(1, logSigma)}};
}

}  // namespace credence
