#pragma once

#include <string>
#include <vector>

#include "design/design.hpp"

namespace credence {

/// Stands for a column of ones in a list of design columns.
inline constexpr Index kOnes = -1;

/// Linear rules that every fitted row obeys, so that the fit says nothing of a row that breaks one.
struct Constraints {
  /// The dependent column behind each rule.
  std::vector<std::string> names;
  Vector centre;
  /// A column for each rule: `constants + (x − centre) weights` is zero.
  Matrix weights;
  Vector constants;
  Vector tolerances;

  void append(const Constraints& more);

  void fields(auto&& field) {
    field("names", names);
    field("centre", centre);
    field("weights", weights);
    field("constants", constants);
    field("tolerances", tolerances);
  }
};

/// The prior as a change of coordinates. The working columns are `columns` of x − centre, and their weights are
/// `shift + transform × u` with u ~ N(0, I). So inference sees one prior, and well-scaled columns.
struct Basis {
  std::vector<Index> columns;
  /// One entry for each design column.
  Vector centre;
  Matrix transform;
  Vector shift;
  /// The user's coefficients are `reportedShift + reported × u`.
  std::vector<Index> reportedColumns;
  Matrix reported;
  Vector reportedShift;
  Constraints constraints;

  /// Takes the block's columns to the prior's coordinates, in place.
  void observe(DenseBlock& block) const;
  /// Leaves them as they are, for a model that mixes their weights by `reported`.
  void observeUnmixed(DenseBlock& block) const;

  /// For each row, the first constraint that it breaks, or −1.
  [[nodiscard]] std::vector<Index> brokenConstraints(const Matrix& x) const;

  void fields(auto&& field) {
    field("columns", columns);
    field("centre", centre);
    field("transform", transform);
    field("shift", shift);
    field("reportedColumns", reportedColumns);
    field("reported", reported);
    field("reportedShift", reportedShift);
    field("constraints", constraints);
  }
};

}  // namespace credence
