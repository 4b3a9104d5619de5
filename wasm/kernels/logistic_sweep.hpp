#pragma once

#include "core/linear_algebra.hpp"
#include "kernels/simd.hpp"

namespace credence {

/// p = 1 / (1 + e^−η) and q = 1 − p, each accurate however small it is.
struct Logistic {
  [[gnu::always_inline]] explicit Logistic(simd::Pair eta) : oddsAgainstLikelier(simd::exp(-simd::abs(eta))) {
    const simd::Pair likelier = 1 / (1 + oddsAgainstLikelier);
    const simd::Pair rarer = oddsAgainstLikelier * likelier;
    p = eta > 0 ? likelier : rarer;
    q = eta > 0 ? rarer : likelier;
  }

  simd::Pair oddsAgainstLikelier;
  simd::Pair p;
  simd::Pair q;
};

/// Adds the Bernoulli log likelihood of the rows `z` at mirrored draws: at the linear predictors
/// `centre + z stepᵀ` to column 0 of `totals` and at `centre − z stepᵀ` to column 1, for each row `step` of `steps`.
///
/// A pair of draws shares one product and one exp, since 1 + e^(η±δ) is (1 + e^η)(q + p e^±δ), and a running product
/// stands in for the sum of logs. Returns false, having added nothing, when a step is too long for that product.
bool addLogisticSweep(const MatrixView& z, const VectorView& y, const VectorView& centre, const MatrixView& steps,
                      Eigen::Ref<Matrix> totals);

}  // namespace credence
