#include "kernels/logistic_sweep.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "kernels/products.hpp"
#include "kernels/simd.hpp"

namespace credence {
namespace {

using simd::Pair;

constexpr Index kDrawsAtOnce = 8;
constexpr Index kLanes = kDrawsAtOnce / 2;
constexpr Index kRowsAtOnce = 256;
/// A product of this many factors, each between 2^±kLongestStep, cannot overflow.
constexpr Index kRowsPerProduct = 32;
constexpr double kLongestStep = 30;

/// Products for eight draws, which may be too large or small for a double.
struct RunningProducts {
  std::array<Pair, kLanes> mantissas{simd::splat(1), simd::splat(1), simd::splat(1), simd::splat(1)};
  std::array<Pair, kLanes> exponents{};

  [[gnu::always_inline]] void normalise() {
    for (Index k = 0; k < kLanes; ++k) {
      const simd::Split parts = simd::split(mantissas[k]);
      mantissas[k] = parts.mantissa;
      exponents[k] += parts.exponent;
    }
  }

  void storeLogs(double* to) const {
    for (Index k = 0; k < kLanes; ++k)
      simd::store(to + 2 * k, exponents[k] * std::numbers::ln2 + simd::log(mantissas[k]));
  }
};

/// Replaces each row's eight δ by exp(sign × δ). False if one is too long.
bool exponentiate(double* shifts, const double* signs, Index rows) {
  Pair longest{};
  for (Index i = 0; i < rows; ++i) {
    const Pair toBits = simd::splat(signs[i] * std::numbers::log2e);
    Pair squares{};
    for (Index k = 0; k < kLanes; ++k, shifts += 2) {
      const Pair bits = toBits * simd::load(shifts);
      squares += bits * bits;
      simd::store(shifts, simd::exp2InRange(bits));
    }
    longest = simd::max(longest, squares);
  }
  return std::max(longest[0], longest[1]) < kLongestStep * kLongestStep;
}

/// Kept apart from the exps, because two short loops overlap in the processor where one long one cannot.
void accumulate(const double* factors, const double* odds, Index rows, RunningProducts& plus, RunningProducts& minus) {
  RunningProducts up = plus;
  RunningProducts down = minus;
  for (Index i = 0; i < rows;) {
    for (const Index stop = std::min(i + kRowsPerProduct, rows); i < stop; ++i) {
      const Pair a = simd::splat(odds[i]);
      for (Index k = 0; k < kLanes; ++k, factors += 2) {
        up.mantissas[k] *= 1 + a * simd::load(factors);
        down.mantissas[k] *= a + simd::load(factors);
      }
    }
    up.normalise();
    down.normalise();
  }
  plus = up;
  minus = down;
}

}  // namespace

bool addLogisticSweep(const MatrixView& z, const VectorView& y, const VectorView& centre, const MatrixView& steps,
                      Eigen::Ref<Matrix> totals) {
  // Each row is turned, by its sign, so that its odds are at most 1. What that leaves is linear in η.
  const Index rows = z.rows();
  Vector signs(rows);
  Vector odds(rows);
  Matrix linear(rows, 2);
  Pair atCentre{};
  simd::forEachPair(rows, [&](auto lanes) {
    const Pair eta = lanes.read(centre.data());
    const Pair sign = eta > 0 ? simd::splat(-1) : simd::splat(1);
    const Pair slope = lanes.read(y.data()) + (sign - 1) / 2;
    lanes.write(signs.data(), sign);
    lanes.write(odds.data(), simd::exp(sign * eta));
    lanes.write(linear.data(), slope);
    lanes.write(linear.data() + rows, sign - slope);
    atCentre += lanes.live(slope * eta);
  });

  Matrix logProducts(steps.rows() + kDrawsAtOnce, 2);
  Matrix shifts(kDrawsAtOnce, std::min(kRowsAtOnce, rows));
  for (Index first = 0; first < steps.rows(); first += kDrawsAtOnce) {
    const Index draws = std::min(kDrawsAtOnce, steps.rows() - first);
    RunningProducts plus;
    RunningProducts minus;
    for (Index top = 0; top < rows; top += kRowsAtOnce) {
      const Index count = std::min(kRowsAtOnce, rows - top);
      if (draws < kDrawsAtOnce) shifts.setZero();
      multiplyTransposed(steps.middleRows(first, draws), z.middleRows(top, count), shifts.topLeftCorner(draws, count));
      if (!exponentiate(shifts.data(), &signs[top], count)) return false;
      accumulate(shifts.data(), &odds[top], count, plus, minus);
    }
    plus.storeLogs(&logProducts(first, 0));
    minus.storeLogs(&logProducts(first, 1));
  }

  for (const Index side : {0, 1}) {
    totals.col(side).array() += simd::sum(atCentre) - logProducts.col(side).head(steps.rows()).array();
    Vector columnSums = Vector::Zero(z.cols());
    addTransposedProduct(z, linear.col(side), columnSums);
    addProduct(steps, columnSums, totals.col(side));
  }
  return true;
}

}  // namespace credence
