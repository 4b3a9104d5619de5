#pragma once

#include "design/design.hpp"
#include "design/evaluator.hpp"

namespace credence {

/// Evaluates the variables that terms multiply. A plain column of numbers is left empty, to be read straight into
/// the design matrix.
std::vector<Value> evaluateVariables(Evaluator& evaluator, const std::vector<Expression>& variables);

/// Sets `x` for every row of the table, and recodes the categories to the recipe's levels.
void writeColumns(Evaluator& evaluator, const Recipe& recipe, const std::vector<Expression>& variables,
                  std::vector<Value>& values, Design& design);

/// Moves the variables' values in the design's rows into `learnt`.
void keepVariables(Evaluator& evaluator, const std::vector<Expression>& variables, std::vector<Value>& values,
                   LearntDesign& learnt);

/// The sum of the offset terms.
Vector sumOffsets(Evaluator& evaluator, const std::vector<Expression>& offsets);

/// Removes the rows that the screen skipped, in place.
void keepScreenedRows(const RowScreen& screen, Design& design);

}  // namespace credence
