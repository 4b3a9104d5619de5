#include "kernels/logistic_sweep.hpp"

#include <algorithm>
#include <numbers>
#include <vector>

#include "kernels/products.hpp"
#include "kernels/simd.hpp"

namespace credence {
namespace {

using simd::Pair;

constexpr Index kDrawsAtOnce = 8;
/// A product of this many factors, each between 2^±kLongestStep, cannot overflow.
constexpr Index kRowsPerProduct = 32;
constexpr double kLongestStep = 31;

/// A product that is too large or small for a double.
struct RunningProduct {
  Pair mantissa = simd::splat(1);
  Pair exponent = simd::splat(0);

  void normalise() {
    const simd::Split parts = simd::split(mantissa);
    mantissa = parts.mantissa;
    exponent += parts.exponent;
  }

  [[nodiscard]] Pair log() const { return exponent * std::numbers::ln2 + simd::log(mantissa); }
};

struct Odds {
  Pair p;
  Pair q;
};

}  // namespace

bool addLogisticSweep(const MatrixView& z, const VectorView& y, const VectorView& centre, const MatrixView& steps,
                      Eigen::Ref<Matrix> totals) {
  const Index rows = z.rows();
  std::vector<Odds> odds(static_cast<std::size_t>(rows));
  double atCentre = 0;
  simd::forEachPair(rows, [&](auto lanes) {
    const Pair eta = lanes.read(centre.data());
    const Logistic at(eta);
    const Pair softplus = simd::max(eta, Pair{}) + simd::log1p(at.oddsAgainstLikelier);
    atCentre += simd::sum(lanes.live(lanes.read(y.data()) * eta - softplus));
    for (Index lane = 0; lane < 2 && lanes.at + lane < rows; ++lane) {
      odds[lanes.at + lane] = {simd::splat(at.p[lane]), simd::splat(at.q[lane])};
    }
  });

  const Matrix stepsInBits = steps * std::numbers::log2e;
  Matrix logProducts(steps.rows(), 2);
  Matrix shifts = Matrix::Zero(kDrawsAtOnce, rows);
  Pair longest{};
  for (Index first = 0; first < steps.rows(); first += kDrawsAtOnce) {
    const Index count = std::min(kDrawsAtOnce, steps.rows() - first);
    multiplyTransposed(stepsInBits.middleRows(first, count), z, shifts.topRows(count));
    simd::forEachPair(count, [&](auto draws) {
      RunningProduct plus;
      RunningProduct minus;
      const double* shift = shifts.data();
      for (const Odds *row = odds.data(), *last = row + rows; row != last;) {
        for (const Odds* stop = row + std::min<Index>(kRowsPerProduct, last - row); row != stop; ++row) {
          const Pair bits = draws.read(shift);
          const Pair factor = simd::exp2InRange(bits);
          longest = simd::max(longest, simd::abs(bits));
          plus.mantissa *= row->q + row->p * factor;
          minus.mantissa *= row->p + row->q * factor;
          shift += kDrawsAtOnce;
        }
        plus.normalise();
        minus.normalise();
      }
      draws.write(&logProducts(first, 0), plus.log());
      draws.write(&logProducts(first, 1), minus.log());
    });
    if (!(std::max(longest[0], longest[1]) < kLongestStep)) return false;
  }

  // What is left is linear in the step: the successes' δ on one side, the failures' on the other.
  totals.array() += atCentre - logProducts.array();
  for (const Index side : {0, 1}) {
    Vector columnSums = Vector::Zero(z.cols());
    addTransposedProduct(z, side == 0 ? Vector(y) : Vector(1 - y.array()), columnSums);
    addProduct(steps, columnSums, totals.col(side));
  }
  return true;
}

}  // namespace credence
