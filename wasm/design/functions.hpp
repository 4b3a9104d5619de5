#pragma once

#include "design/evaluator.hpp"

namespace credence {

/// Calls one of the formula language's functions. There is no way to reach any other code.
Value callFunction(Evaluator& evaluator, const Expression& call);

}  // namespace credence
