#pragma once

#include <string>
#include <vector>

#include "core/linear_algebra.hpp"
#include "core/messages.hpp"
#include "design/frame.hpp"
#include "design/recipe.hpp"

namespace credence {

struct DesignOptions {
  /// Empty to guess it from the response.
  std::string family;
  /// The level of a two-valued response to model; empty for the second sorted one.
  std::string event;
  std::vector<ReferenceLevel> references;

  void fields(auto&& field) {
    field("family", family);
    field("event", event);
    field("references", references);
  }
};

/// The usable rows of a table, as numbers. Every entry is finite.
struct Design {
  /// One column for each of the recipe's `columnNames`.
  Matrix x;
  /// 0 or 1 for bernoulli, successes for binomial. Zeros when the response was not asked for.
  Vector y;
  /// Ones, except for binomial.
  Vector trials;
  Vector offset;
  /// The table's row behind each row here, ascending.
  std::vector<Index> rows;
  /// Why each of the table's other rows was left out.
  std::vector<SkippedRows> skipped;
  Notes notes;
};

struct LearntDesign {
  Recipe recipe;
  Design design;
  /// Each of the recipe's variables in the design's rows. One that is a design column as it stands is left empty.
  std::vector<Matrix> variables;
  /// For such a variable, that column.
  std::vector<Index> variableColumns;

  /// A category's are the indices of its levels.
  [[nodiscard]] MatrixView valuesOf(std::size_t variable) const {
    if (variables[variable].size() > 0) return variables[variable];
    return design.x.middleCols(variableColumns[variable], 1);
  }
};

/// Parses the formula, freezes what its terms learn from the data, and checks the response against the family.
LearntDesign learnDesign(const Frame& frame, const std::string& formula, const DesignOptions& options);

/// Applies a frozen recipe to any table. A row that cannot be used is skipped, never an error.
/// Without the response, binomial trials are still read when the table has them, and are 1 otherwise.
Design applyRecipe(const Recipe& recipe, const Frame& frame, bool withResponse);

}  // namespace credence
