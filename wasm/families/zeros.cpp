#include "families/zeros.hpp"

#include "kernels/log_functions.hpp"

namespace credence {
namespace {

using simd::Pair;

/// By the chain rule, the jets of [y > 0] f + h(g, log odds), from those of f, g and h.
[[gnu::noinline]] Matrix chained(const ZeroCases& cases, const Matrix& f, const Matrix& g, const Matrix& h) {
  const Index n = cases.variables;
  Matrix result(f.rows(), jetColumns(n + 1, cases.order));
  for (Index i = 0; i < f.rows(); ++i) {
    const bool isPositive = cases.y[i] > 0;
    const auto own = [&](Index column) { return isPositive ? f(i, column) : 0; };
    result(i, 0) = own(0) + h(i, 0);
    if (cases.order == Order::value) continue;
    result(i, 1 + n) = h(i, 2);
    for (Index b = 0; b < n; ++b) {
      result(i, 1 + b) = own(1 + b) + h(i, 1) * g(i, 1 + b);
      if (cases.order == Order::slope) continue;
      for (Index a = 0; a <= b; ++a) {
        const Index from = 1 + n + simd::pairPlace(a, b);
        result(i, from + 1) = own(from) + h(i, 1) * g(i, from) + h(i, 3) * g(i, 1 + a) * g(i, 1 + b);
      }
      result(i, 2 + n + simd::pairPlace(b, n)) = h(i, 4) * g(i, 1 + b);
    }
    if (cases.order == Order::curvature) result(i, result.cols() - 1) = h(i, 5);
  }
  return result;
}

/// Replaces the distribution's jets by the mixture's. `inner` has the jets of h's first argument.
template <class T>
void combine(const ZeroCases& cases, const Matrix& inner, auto&& h, Matrix& jets) {
  const Index count = jets.rows();
  Matrix outer(count, std::is_same_v<T, Pair> ? 1 : jetColumns(2, Order::curvature));
  const Table table(outer);
  for (Index i = 0; i < count; i += 2) {
    const Pair isPositive = cases.y.pairAt(i, count) > 0 ? simd::splat(1) : Pair{};
    const T g = simd::variable<T>(Lane{inner.data(), true}.pairAt(i, count), 0);
    table.writeJet(h(isPositive, g, simd::variable<T>(cases.logOdds.pairAt(i, count), 1)), i);
  }
  jets = chained(cases, jets, inner, outer);
}

void combineAtOrder(const ZeroCases& cases, const Matrix& inner, auto&& h, Matrix& jets) {
  if (cases.order == Order::value) return combine<Pair>(cases, inner, h, jets);
  combine<simd::Jet<2, 2>>(cases, inner, h, jets);
}

}  // namespace

void inflateZeros(const ZeroCases& cases, Matrix& jets) {
  const auto h = [](Pair isPositive, const auto& g, const auto& logOdds) {
    // A zero has the chance p + q e^g, which is p over the chance that it is an extra one.
    const Pair isZero = 1 - isPositive;
    const auto crossing = simd::logChances(logOdds, isZero, isPositive);
    return simd::sum(isZero) == 0 ? crossing : crossing - simd::logChances(logOdds - g, isZero, Pair{});
  };
  combineAtOrder(cases, jets, h, jets);
}

void addHurdle(const ZeroCases& cases, const Matrix& atZero, Matrix& jets) {
  const bool isTruncated = atZero.size() > 0;
  const auto h = [isTruncated](Pair isPositive, const auto& g, const auto& logOdds) {
    const auto crossing = simd::logChances(logOdds, 1 - isPositive, isPositive);
    return isTruncated ? crossing - isPositive * simd::logOneMinusExp(g) : crossing;
  };
  combineAtOrder(cases, isTruncated ? atZero : jets, h, jets);
}

Matrix jetsOfZero(const Distribution& distribution, Batch batch, Order order) {
  static constexpr double kZero = 0;
  batch.first = batch.second = {&kZero, false};
  Matrix jets(batch.count, jetColumns(distribution.argumentCount(), order));
  distribution.expand(batch, Side::at, order, jets);
  return jets;
}

}  // namespace credence
