#pragma once

#include <vector>

#include "core/linear_algebra.hpp"

namespace credence {

/// Rows in ascending order of a column, cut into runs of equal values. Rows where it is missing are left out.
class Runs {
 public:
  explicit Runs(const Vector& values);

  [[nodiscard]] Index count() const { return std::ssize(levels_); }
  /// In the column's order.
  [[nodiscard]] const std::vector<Index>& rows() const { return rows_; }
  /// The value at which each run starts.
  [[nodiscard]] const std::vector<double>& levels() const { return levels_; }
  /// The value at which a run ends: another one only after `coarsen`.
  [[nodiscard]] double last(Index run) const { return values_[rows_[edges_[run + 1] - 1]]; }
  [[nodiscard]] Index size(Index run) const { return edges_[run + 1] - edges_[run]; }

  /// For each run, the sum of its rows' `values`.
  [[nodiscard]] Vector sums(const VectorView& values) const;

  /// `values` less their least-squares parabola in the column's rank.
  [[nodiscard]] Vector withoutTrend(Vector values) const;

  /// `values` less their mean over the run before, rescaled to the same variance. No smooth curve is left in them.
  [[nodiscard]] Vector lessPrevious(Vector values) const;

  /// Whether the rows of each run are next to one another in the table.
  [[nodiscard]] bool areTogether() const;
  /// Whether the column keeps its value for long stretches of the table.
  [[nodiscard]] bool comeInBlocks() const { return 5 * changes_ < std::ssize(rows_); }
  /// Whether the table is in the column's order, or in its reverse.
  [[nodiscard]] bool areSorted() const;
  /// Whether the values mostly rise by one step, as those of a clock or a counter do.
  [[nodiscard]] bool areEvenlySpaced() const;
  /// Whether no two runs overlap in `values`, as when the column was made by cutting them into bands.
  [[nodiscard]] bool areBandsOf(const Vector& values) const;

  /// Joins neighbouring runs until each has `rows` rows or more.
  void coarsen(Index rows);

 private:
  Vector values_;
  std::vector<Index> rows_;
  std::vector<double> levels_;
  /// Run k is rows_[edges_[k]] up to rows_[edges_[k + 1]].
  std::vector<Index> edges_;
  Index changes_ = 0;
  Index rises_ = 0;
};

}  // namespace credence
