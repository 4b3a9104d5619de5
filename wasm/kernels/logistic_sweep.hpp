#pragma once

#include "core/linear_algebra.hpp"

namespace credence {

/// Adds the Bernoulli log likelihood of the rows `z` at mirrored draws: at the linear predictors
/// `centre + z stepᵀ` to column 0 of `totals` and at `centre − z stepᵀ` to column 1, for each row `step` of `steps`.
///
/// A pair of draws shares one product and one exp: with odds a and f = e^δ, the two sides need log(1 + a f) and
/// log(a + f) − δ. A running product stands in for each sum of logs. Returns false, having added nothing, when a step
/// is too long for that product.
bool addLogisticSweep(const MatrixView& z, const VectorView& y, const VectorView& centre, const MatrixView& steps,
                      Eigen::Ref<Matrix> totals);

}  // namespace credence
