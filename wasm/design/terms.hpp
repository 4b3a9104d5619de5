#pragma once

#include <string>
#include <vector>

#include "core/messages.hpp"
#include "design/frame.hpp"
#include "design/parser.hpp"

namespace credence {

/// Ascending indices of the variables that a term multiplies.
using Term = std::vector<std::size_t>;

/// The right-hand side of a formula, multiplied out.
struct Terms {
  /// Those that some term uses, in order of first appearance.
  std::vector<Expression> variables;
  /// Main effects first, then two-way interactions, and so on.
  std::vector<Term> terms;
  std::vector<Expression> offsets;
  bool hasIntercept = true;
  Notes notes;
};

Terms expandTerms(const Formula& formula, const Frame& frame);

}  // namespace credence
