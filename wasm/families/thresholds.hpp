#pragma once

#include <cmath>
#include <numeric>

#include "kernels/simd.hpp"

/// Ascending thresholds, from free numbers: the first threshold, then the log of each gap.
namespace credence {

/// How much each free number moves its own threshold and all the later ones.
inline Vector thresholdRates(const VectorView& free) {
  Vector rates = simd::expMinus(free, 0);
  rates[0] = 1;
  return rates;
}

inline Vector thresholdsOf(const VectorView& free) {
  Vector thresholds = thresholdRates(free);
  thresholds[0] = free[0];
  std::partial_sum(thresholds.begin(), thresholds.end(), thresholds.begin());
  return thresholds;
}

/// Adds the curvature, by the free numbers, of a sum of functions of one threshold each.
inline void addThresholdCurvatures(const Vector& rates, const Vector& slopes, const Vector& curvatures,
                                   Eigen::Ref<Matrix> upper) {
  double laterSlopes = 0;
  double laterCurvatures = 0;
  for (Index j = rates.size() - 1; j >= 0; --j) {
    laterSlopes += slopes[j];
    laterCurvatures += curvatures[j];
    upper.col(j).head(j + 1) += laterCurvatures * rates[j] * rates.head(j + 1);
    if (j > 0) upper(j, j) -= rates[j] * laterSlopes;
  }
}

}  // namespace credence
