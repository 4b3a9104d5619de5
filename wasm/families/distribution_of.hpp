#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <tuple>

#include "families/distribution.hpp"
#include "families/registry.hpp"
#include "families/tally.hpp"
#include "kernels/log_functions.hpp"
#include "kernels/products.hpp"

namespace credence {

using simd::Pair;

/// The two functions of an observation that a density reads.
using Statistics = std::array<double, 2>;
using StatisticPairs = std::array<Pair, 2>;

/// Turns a family's formulas into the loops that inference needs. `Formulas<T>` is made from the logs of its shape
/// parameters, with T a Pair or a Jet, and has:
///
///   kShapes, statistics(y, trials) and constant(statistics), all static;
///   logDensity(statistics, η), less that constant;
///   moments(η), the mean and variance; and simulate(η, trials, random), which reads the first lane;
///   for a continuous response, logTail(statistics, η, side), the log probability below or above it.
///
/// Two more are optional, for speed. countTerm(y) is a part of the log density that does not depend on η.
/// logDensityAtMean(statistics, η, e^η) lets the two sides of a sweep share an exp.
template <template <class> class Formulas>
class DistributionOf final : public Distribution {
  using Plain = Formulas<Pair>;
  static constexpr int kShapes = Plain::kShapes;
  static constexpr bool kHasTails = requires { &Plain::logTail; };
  static constexpr bool kHasCountTerm = requires { &Plain::countTerm; };
  static constexpr bool kSharesExp = requires { &Plain::logDensityAtMean; };

 public:
  [[nodiscard]] Index argumentCount() const override { return 1 + kShapes; }

  void summarise(const VectorView& y, const VectorView& trials, Vector& first, Vector& second) const override {
    first.resize(y.size());
    second.resize(y.size());
    for (Index i = 0; i < y.size(); ++i)
      std::tie(first[i], second[i]) = std::tuple_cat(Plain::statistics(y[i], trials[i]));
  }

  [[nodiscard]] Vector constants(const VectorView& first, const VectorView& second) const override {
    // Most rows repeat a recent count, and its log Γ is slow.
    struct Known {
      Statistics statistics{-1, -1};
      double constant = 0;
    };
    std::array<Known, 64> recent{};
    Vector found(first.size());
    for (Index i = 0; i < found.size(); ++i) {
      const Statistics statistics{first[i], second[i]};
      Known& known = recent[std::bit_cast<std::uint64_t>(first[i] + 7 * second[i] + 0x1p52) % recent.size()];
      if (known.statistics != statistics) known = {statistics, Plain::constant(statistics)};
      found[i] = known.constant;
    }
    return found;
  }

  void expand(const Batch& batch, Side side, Order order, Eigen::Ref<Matrix> jets) const override {
    if (order == Order::value) return expandAs<Pair>(batch, side, jets);
    if (order == Order::slope) return expandAs<simd::Jet<1 + kShapes, 1>>(batch, side, jets);
    expandAs<simd::Jet<1 + kShapes, 2>>(batch, side, jets);
  }

  void addSweep(const ResponseRun& rows, const Sweep& sweep, const Matrix& shapes, Matrix& totals) const override {
    constexpr Index kDrawsAtOnce = 8;
    const Index size = rows.size();
    const double* first = rows.of(rows.all.first).data();
    const double* second = rows.of(rows.all.second).data();
    const double* centre = sweep.linear.data();
    const Vector weights = rows.all.isWeighted() ? Vector(rows.of(rows.all.weights)) : Vector::Ones(size);
    // A mean rounded to 16 digits is too coarse for the density of a count in the millions.
    const bool mayShare = kSharesExp && rows.of(rows.all.y).maxCoeff() < 1e6;
    const Vector atCentre = mayShare ? simd::expMinus(sweep.linear.col(0), 0) : Vector();
    const double reach = simd::kLargestExponent - 100 - sweep.linear.cwiseAbs().maxCoeff();
    Matrix shifts = Matrix::Zero(kDrawsAtOnce, size);
    for (Index top = 0; top < totals.rows(); top += kDrawsAtOnce) {
      const Index count = std::min(kDrawsAtOnce, totals.rows() - top);
      multiplyTransposed(sweep.moves[0].steps.middleRows(top, count), sweep.moves[0].columns, shifts.topRows(count));
      const bool shares = mayShare && shifts.cwiseAbs().maxCoeff() < reach;
      Vector factors = shares ? simd::expMinus(Eigen::Map<Vector>(shifts.data(), shifts.size()), 0) : Vector();
      for (const Index side : {0, 1}) {
        const double sign = side == 0 ? 1 : -1;
        if (side == 1) factors = factors.cwiseInverse();
        const Batch draws = batchOf(shapes, side * totals.rows() + top, count);
        for (Index k = 0; k < count; k += 2) {
          const Plain formulas = formulasAt<Pair>(draws, k);
          const auto sum = [&](auto&& logDensity) {
            Pair total{};
            for (Index i = 0; i < size; ++i) {
              const Index at = i * kDrawsAtOnce + k;
              total += weights[i] * logDensity({simd::splat(first[i]), simd::splat(second[i])},
                                               centre[i] + sign * simd::load(shifts.data() + at), i, at);
            }
            totals(top + k, side) += total[0];
            if (k + 1 < count) totals(top + k + 1, side) += total[1];
          };
          if constexpr (kSharesExp) {
            if (shares) {
              sum([&](const StatisticPairs& y, Pair eta, Index i, Index at) {
                return formulas.logDensityAtMean(y, eta, atCentre[i] * simd::load(factors.data() + at));
              });
              continue;
            }
          }
          sum([&](const StatisticPairs& y, Pair eta, Index, Index) { return formulas.logDensity(y, eta); });
        }
      }
    }
    if constexpr (kHasCountTerm) addCountTerms(Tally(first, size), weights, batchOf(shapes, 0, totals.size()), totals);
  }

  [[nodiscard]] Mixture moments(const Batch& batch) const override {
    Matrix both(batch.count, 2);
    forEachCase<Pair>(batch, [&](const Plain& formulas, const StatisticPairs&, Pair eta, Index i) {
      const auto [mean, variance] = formulas.moments(eta);
      write(mean, both, i, 0);
      write(variance, both, i, 1);
    });
    return {.means = both.col(0), .variances = both.col(1)};
  }

  double simulate(const Batch& batch, Index which, double trials, Random& random) const override {
    return formulasAt<Pair>(batch, which).simulate(batch.arguments[0].pairAt(which, batch.count), trials, random);
  }

 private:
  static Batch batchOf(const Matrix& shapes, Index first, Index count) {
    Batch batch{count};
    for (Index k = 0; k < kShapes; ++k) batch.arguments[1 + k] = {&shapes(first, k), true};
    return batch;
  }

  template <class T>
  [[gnu::noinline]] static Formulas<T> formulasAt(const Batch& batch, Index i) {
    std::array<T, kShapes> shapes{};
    for (Index k = 0; k < kShapes; ++k)
      shapes[k] = simd::variable<T>(batch.arguments[1 + k].pairAt(i, batch.count), 1 + k);
    return Formulas<T>(shapes);
  }

  static bool doShapesVary(const Batch& batch) {
    return std::any_of(batch.arguments.begin() + 1, batch.arguments.begin() + 1 + kShapes, std::mem_fn(&Lane::varies));
  }

  template <class T>
  [[gnu::always_inline]] static void forEachCase(const Batch batch, auto&& body) {
    const bool shapesVary = doShapesVary(batch);
    Formulas<T> formulas = formulasAt<T>(batch, 0);
    for (Index i = 0; i < batch.count; i += 2) {
      if (shapesVary && i > 0) formulas = formulasAt<T>(batch, i);
      body(formulas, StatisticPairs{batch.first.pairAt(i, batch.count), batch.second.pairAt(i, batch.count)},
           simd::variable<T>(batch.arguments[0].pairAt(i, batch.count), 0), i);
    }
  }

  template <class T>
  [[gnu::noinline]] static void expandAs(const Batch& batch, Side side, Eigen::Ref<Matrix> jets) {
    if constexpr (kHasTails) {
      if (side != Side::at) {
        return forEachCase<T>(batch, [&](const Formulas<T>& formulas, const StatisticPairs& y, const T& eta, Index i) {
          writeJet(formulas.logTail(y, eta, side), jets, i);
        });
      }
    }
    forEachCase<T>(batch, [&](const Formulas<T>& formulas, const StatisticPairs& y, const T& eta, Index i) {
      writeJet(formulas.logDensity(y, eta), jets, i);
    });
    if constexpr (kHasCountTerm) addCountJets<T>(batch, jets);
  }

  template <class T>
  static void addCountJets(const Batch& batch, Eigen::Ref<Matrix> jets) {
    // The zeros that a hurdle asks about have none.
    if (!batch.first.varies && batch.first[0] == 0) return;
    const bool isTallied = batch.first.varies && !doShapesVary(batch);
    const Tally tally(batch.first.values, isTallied ? batch.count : 0);
    Batch distinct = batch;
    if (isTallied) {
      distinct.count = std::ssize(tally.counts);
      distinct.first.values = tally.counts.data();
    }
    Matrix terms(distinct.count, jets.cols());
    forEachCase<T>(distinct, [&](const Formulas<T>& formulas, const StatisticPairs& y, const T&, Index i) {
      writeJet(formulas.countTerm(y[0]), terms, i);
    });
    for (Index j = 0; j < jets.cols(); ++j) {
      for (Index i = 0; i < batch.count; ++i) jets(i, j) += terms(isTallied ? tally.placeOf[i] : i, j);
    }
  }

  static void addCountTerms(const Tally& tally, const Vector& weights, const Batch& draws, Matrix& totals) {
    Vector times = Vector::Zero(std::ssize(tally.counts));
    for (Index i = 0; i < weights.size(); ++i) times[tally.placeOf[i]] += weights[i];
    for (Index k = 0; k < draws.count; k += 2) {
      const Plain formulas = formulasAt<Pair>(draws, k);
      Pair total = simd::load(totals.data() + k);
      for (Index c = 0; c < times.size(); ++c) total += times[c] * formulas.countTerm(simd::splat(tally.counts[c]));
      simd::store(totals.data() + k, total);
    }
  }
};

/// For `FamilyEntry::distribution`.
template <template <class> class Formulas>
const Distribution* distributionOf() {
  static const DistributionOf<Formulas> distribution;
  return &distribution;
}

}  // namespace credence
