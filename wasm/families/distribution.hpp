#pragma once

#include <array>
#include <cstdint>

#include "families/family.hpp"
#include "kernels/jet.hpp"

namespace credence {

/// A number for each case of a batch, or one for them all.
struct Lane {
  const double* values = nullptr;
  bool varies = false;

  [[nodiscard]] double operator[](Index i) const { return values[varies ? i : 0]; }
  /// Cases i and i + 1; or case i twice, if it is the last of `count`.
  [[nodiscard, gnu::always_inline]] simd::Pair pairAt(Index i, Index count) const {
    return varies && i + 1 < count ? simd::load(values + i) : simd::splat((*this)[i]);
  }
};

/// Cases to evaluate a distribution at: many rows at one point, or one row at many.
struct Batch {
  static constexpr Index kMostShapes = 2;

  Index count = 0;
  /// As in Responses.
  Lane first;
  Lane second;
  /// η, then the log of each shape parameter.
  std::array<Lane, 1 + kMostShapes> arguments;
};

/// The density at y, or the probability on one side of it.
enum class Side : std::int8_t { below = -1, at = 0, above = 1 };

/// The columns of a table of jets: the value, each first derivative, and each second one by `simd::pairPlace`.
constexpr Index jetColumns(Index variables, Order order) {
  return 1 + (order == Order::value ? 0 : variables) + (order == Order::curvature ? simd::pairPlace(0, variables) : 0);
}

/// Writes cases i and i + 1, or just the first if it is the table's last row.
[[gnu::always_inline]] inline void write(simd::Pair pair, auto& table, Index i, Index column) {
  double* to = &table(i, column);
  i + 1 < table.rows() ? simd::store(to, pair) : void(*to = pair[0]);
}

template <class T>
[[gnu::always_inline]] inline void writeJet(const T& jet, auto& table, Index i) {
  write(simd::valueOf(jet), table, i, 0);
  if constexpr (!std::is_same_v<T, simd::Pair>) {
    Index column = 1;
    for (const simd::Pair derivative : jet.first) write(derivative, table, i, column++);
    for (const simd::Pair derivative : jet.second) write(derivative, table, i, column++);
  }
}

/// A distribution for a number, with a location η and up to two shape parameters. `DistributionOf` makes one from
/// formulas.
class Distribution {
 public:
  Distribution() = default;
  Distribution(const Distribution&) = delete;
  Distribution& operator=(const Distribution&) = delete;
  virtual ~Distribution() = default;

  [[nodiscard]] virtual Index argumentCount() const = 0;
  virtual void summarise(const VectorView& y, const VectorView& trials, Vector& first, Vector& second) const = 0;
  /// The part of each log density that no argument changes.
  [[nodiscard]] virtual Vector constants(const VectorView& first, const VectorView& second) const = 0;
  /// Writes a row of `jets` for each case: the log density less its constant, or the log probability of a side.
  virtual void expand(const Batch& batch, Side side, Order order, Eigen::Ref<Matrix> jets) const = 0;
  /// As `Family::addSweep`, for shapes that all rows share: a column of `shapes` for each, a row for each entry of
  /// `totals`.
  virtual void addSweep(const ResponseRun& rows, const Sweep& sweep, const Matrix& shapes, Matrix& totals) const = 0;
  /// Leaves the weights empty.
  [[nodiscard]] virtual Mixture moments(const Batch& batch) const = 0;
  virtual double simulate(const Batch& batch, Index which, double trials, Random& random) const = 0;
};

}  // namespace credence
