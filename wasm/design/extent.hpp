#pragma once

#include <vector>

#include "design/design.hpp"
#include "design/evaluator.hpp"

namespace credence {

/// Adds how far each numeric variable runs over the rows of the design.
void addExtents(Evaluator& evaluator, const std::vector<Expression>& variables, const std::vector<Value>& values,
                const Coding& coding, const Matrix& x, const std::vector<Index>& rows, std::vector<Extent>& extents);

/// A note for each column that takes some of these rows far outside what was fitted.
Notes noteExtrapolation(const Recipe& recipe, const Frame& frame, const std::vector<Index>& rows);

}  // namespace credence
