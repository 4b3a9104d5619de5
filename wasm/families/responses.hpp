#pragma once

#include <array>

#include "core/linear_algebra.hpp"

namespace credence {

struct RowRange {
  Index first;
  Index count;
};

/// What was observed in each row. A column that the model does not use is empty.
struct Responses {
  /// A number, a count of successes, or a level's place from 0.
  Vector y;
  /// Ones, except for successes out of trials.
  Vector trials;
  /// Known standard errors.
  Vector errors;
  /// How often each row counts.
  Vector weights;
  /// 1 where the true value lies above y, −1 where it lies below, and otherwise 0.
  Vector censoring;
  /// The two functions of y that the family's density reads, such as y and its log.
  Vector first;
  Vector second;

  static constexpr std::array kColumns{&Responses::y,       &Responses::trials,    &Responses::errors,
                                       &Responses::weights, &Responses::censoring, &Responses::first,
                                       &Responses::second};

  [[nodiscard]] bool isWeighted() const { return weights.size() > 0; }
  [[nodiscard]] double weightOf(Index row) const { return isWeighted() ? weights[row] : 1; }
  [[nodiscard]] double errorOf(Index row) const { return errors.size() > 0 ? errors[row] : 1; }
  [[nodiscard]] double censoringOf(Index row) const { return censoring.size() > 0 ? censoring[row] : 0; }
  [[nodiscard]] double rowCount() const { return isWeighted() ? weights.sum() : static_cast<double>(y.size()); }
  /// Counting trials one by one.
  [[nodiscard]] double observations() const { return isWeighted() ? trials.dot(weights) : trials.sum(); }

  /// With `pick` applied to each column in use.
  [[nodiscard]] Responses select(auto&& pick) const {
    Responses chosen;
    for (const auto column : kColumns) {
      if ((this->*column).size() > 0) chosen.*column = pick(this->*column);
    }
    return chosen;
  }
};

/// Some consecutive rows: at most kChunkRows.
struct ResponseRun {
  const Responses& all;
  RowRange range;

  [[nodiscard]] Index size() const { return range.count; }
  [[nodiscard]] auto of(const Vector& column) const { return column.segment(range.first, range.count); }
};

}  // namespace credence
