#pragma once

#include "design/recipe.hpp"

namespace credence {

/// For a continuous response: the probability that it lies above a value, in each of some cases. `arguments` are the
/// family's, with a row for each case or one for all; `errors` are as many known errors, or ones. There is likewise a
/// value for each case or one for all.
Vector chancesAbove(const Recipe& recipe, const MatrixView& arguments, const VectorView& errors,
                    const VectorView& values);

}  // namespace credence
