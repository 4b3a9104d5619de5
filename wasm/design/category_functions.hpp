#pragma once

#include "design/evaluator.hpp"

/// The functions of a formula that give a category. They mean what they do in R.
namespace credence {

Value factor(Evaluator& evaluator, const Expression& call);
Value relevel(Evaluator& evaluator, const Expression& call);
Value cut(Evaluator& evaluator, const Expression& call);

/// What is left inside any calls that keep the levels' names: g of relevel(factor(g), "b").
const Expression& categorySource(const Expression& variable);

}  // namespace credence
