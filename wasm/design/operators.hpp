#pragma once

#include "design/evaluator.hpp"

namespace credence {

/// Arithmetic, comparisons and logic: a unary expression or a chain.
Value applyOperators(Evaluator& evaluator, const Expression& expression);

/// Turns false and true into 0 and 1, and refuses any other category.
Value toNumeric(Value value, const Expression& expression);

/// Combines two single columns row by row. A missing value on either side gives a missing one.
Value combineRows(const Value& a, const Value& b, double (*combine)(double, double));

}  // namespace credence
