#pragma once

#include <algorithm>
#include <string>

#include "kernels/products.hpp"
#include "kernels/simd.hpp"
#include "models/family.hpp"

namespace credence {

/// A kernel and its derivatives at two points. Curvatures and `cross` are minus the second derivatives.
/// The compiler drops whichever a loop does not use.
struct PairTerms {
  simd::Pair value{};
  simd::Pair slope{};
  simd::Pair curvature{};
  simd::Pair scaleSlope{};
  simd::Pair scaleCurvature{};
  simd::Pair cross{};
};

/// What the formulas of a family without a scale inherit.
struct NoScale {
  static constexpr const char* kScaleName = "";
  explicit NoScale(simd::Pair /*logScale*/) {}
};

/// Turns a family's formulas into the loops that inference needs. The formulas are an object made from a log scale.
template <class Formulas>
class FamilyOf : public Family {
  using Pair = simd::Pair;
  static constexpr bool kHasCountTerms = requires(const Formulas formulas) { formulas.countTerms(Pair{}); };

 public:
  [[nodiscard]] Link link() const final { return Formulas::kLink; }
  [[nodiscard]] std::string scaleName() const final { return Formulas::kScaleName; }
  [[nodiscard]] bool hasCountTerms() const final { return kHasCountTerms; }
  [[nodiscard]] double constant(double y, double trials) const final { return Formulas::constant(y, trials); }

  [[nodiscard]] ScaleTerms countTerms(const Vector& counts, const Vector& times, double logScale) const final {
    ScaleSums sums;
    if constexpr (kHasCountTerms) {
      const Formulas formulas(simd::splat(logScale));
      simd::forEachPair(counts.size(), [&](auto lanes) {
        sums.add(formulas.countTerms(lanes.read(counts.data())), lanes.live(lanes.read(times.data())));
      });
    }
    return sums.total();
  }

  ScaleTerms replaceBySlopes(const Outcomes& rows, Eigen::Ref<Vector> eta, double logScale) const final {
    const Formulas formulas(simd::splat(logScale));
    Pair value{};
    Pair scaleSlope{};
    simd::forEachPair(eta.size(), [&, y = rows.y.data(), trials = rows.trials.data(), at = eta.data()](auto lanes) {
      const PairTerms terms = formulas.kernel(lanes.read(y), lanes.read(trials), lanes.read(at));
      lanes.write(at, terms.slope);
      value += lanes.live(terms.value);
      scaleSlope += lanes.live(terms.scaleSlope);
    });
    return {.value = simd::sum(value), .slope = simd::sum(scaleSlope)};
  }

  void addTerms(const Outcomes& rows, const Vector& eta, double logScale, double weight, RowTerms& out) const final {
    const Formulas formulas(simd::splat(logScale));
    ScaleSums sums;
    simd::forEachPair(eta.size(), [&](auto lanes) {
      const PairTerms terms =
          formulas.kernel(lanes.read(rows.y.data()), lanes.read(rows.trials.data()), lanes.read(eta.data()));
      const auto add = [&](Vector& to, Pair term) { lanes.write(to.data(), lanes.read(to.data()) + weight * term); };
      add(out.slope, terms.slope);
      add(out.curvature, terms.curvature);
      add(out.cross, terms.cross);
      sums.add(terms, lanes.live(simd::splat(weight)));
    });
    const ScaleTerms total = sums.total();
    out.total = {out.total.value + total.value, out.total.slope + total.slope, out.total.curvature + total.curvature};
  }

  void addSweep(const MatrixView& z, const Outcomes& rows, const Vector& centre, const MatrixView& steps,
                const Matrix& logScales, Matrix& totals) const override {
    constexpr Index kDrawsAtOnce = 8;
    Matrix shifts(kDrawsAtOnce, z.rows());
    for (Index first = 0; first < steps.rows(); first += kDrawsAtOnce) {
      const Index count = std::min(kDrawsAtOnce, steps.rows() - first);
      multiplyTransposed(steps.middleRows(first, count), z, shifts.topRows(count));
      for (const Index side : {0, 1}) {
        const double sign = side == 0 ? 1 : -1;
        simd::forEachPair(count, [&](auto draws) {
          const Formulas formulas(draws.read(&logScales(first, side)));
          Pair total = draws.read(&totals(first, side));
          for (Index i = 0; i < z.rows(); ++i) {
            const Pair eta = centre[i] + sign * draws.read(&shifts(0, i));
            total += formulas.kernel(simd::splat(rows.y[i]), simd::splat(rows.trials[i]), eta).value;
          }
          draws.write(&totals(first, side), total);
        });
      }
    }
  }

  [[nodiscard]] Vector logDensities(double y, double trials, const VectorView& eta,
                                    const VectorView& logScales) const final {
    Vector result(eta.size());
    const double fixed = constant(y, trials);
    simd::forEachPair(eta.size(), [&, at = eta.data(), scales = logScales.data(), to = result.data()](auto lanes) {
      const Formulas formulas(lanes.read(scales));
      Pair value = fixed + formulas.kernel(simd::splat(y), simd::splat(trials), lanes.read(at)).value;
      if constexpr (kHasCountTerms) value += formulas.countTerms(simd::splat(y)).value;
      lanes.write(to, value);
    });
    return result;
  }

  [[nodiscard]] Vector means(const VectorView& eta) const final {
    Vector result(eta.size());
    simd::forEachPair(eta.size(), [at = eta.data(), to = result.data()](auto lanes) {
      lanes.write(to, Formulas::mean(lanes.read(at)));
    });
    return result;
  }

  [[nodiscard]] Vector variances(const Vector& means, const VectorView& logScales) const final {
    Vector result(means.size());
    simd::forEachPair(means.size(), [at = means.data(), scales = logScales.data(), to = result.data()](auto lanes) {
      lanes.write(to, Formulas(lanes.read(scales)).variance(lanes.read(at)));
    });
    return result;
  }

  double simulate(double mean, double trials, double logScale, Random& random) const final {
    return Formulas(simd::splat(logScale)).simulate(mean, trials, random);
  }

 private:
  struct ScaleSums {
    Pair value{};
    Pair slope{};
    Pair curvature{};

    void add(const PairTerms& terms, Pair weight) {
      value += weight * terms.value;
      slope += weight * terms.scaleSlope;
      curvature += weight * terms.scaleCurvature;
    }

    [[nodiscard]] ScaleTerms total() const { return {simd::sum(value), simd::sum(slope), simd::sum(curvature)}; }
  };
};

}  // namespace credence
