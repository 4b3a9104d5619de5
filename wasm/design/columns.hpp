#pragma once

#include "design/design.hpp"
#include "design/evaluator.hpp"

namespace credence {

/// Evaluates the variables that terms multiply. A plain column of numbers is left empty, to be read straight into
/// the design matrix.
std::vector<Value> evaluateVariables(Evaluator& evaluator, const std::vector<Expression>& variables);

/// The columns for every row of the table. It recodes the categories to the coding's levels.
Matrix writeColumns(Evaluator& evaluator, const Coding& coding, const std::vector<Expression>& variables,
                    std::vector<Value>& values, Notes& notes);

/// Takes over the variables' values in the given rows.
VariableValues keepVariables(Evaluator& evaluator, const std::vector<Expression>& variables, std::vector<Value>& values,
                             const Coding& coding, const std::vector<Index>& rows);

/// The sum of the offset terms.
Vector sumOffsets(Evaluator& evaluator, const std::vector<Expression>& offsets);

/// Keeps only these of the design's rows of numbers, which must be ascending.
void keepPlaces(const std::vector<Index>& places, Design& design);

/// Removes the rows that the screen skipped, in place.
void keepScreenedRows(const RowScreen& screen, Design& design);

}  // namespace credence
