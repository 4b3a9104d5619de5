#pragma once

#include <vector>

#include "design/design.hpp"
#include "design/evaluator.hpp"

namespace credence {

/// How far each numeric variable runs over the rows of the design.
std::vector<Extent> learnExtents(Evaluator& evaluator, const std::vector<Expression>& variables,
                                 const std::vector<Value>& values, const Recipe& recipe, const Design& design);

/// A note for each column that takes some of these rows far outside what was fitted.
Notes noteExtrapolation(const Recipe& recipe, const Frame& frame, const std::vector<Index>& rows);

}  // namespace credence
