#pragma once

#include <optional>

#include "design/evaluator.hpp"

namespace credence {

/// The left-hand side of a formula, taken apart: an outcome, and whatever else each row says about it.
struct LeftSide {
  LeftSide(Evaluator& evaluator, const Expression& whole);

  /// As it was written, before any `|`.
  Expression response;
  /// The number or level that was observed: the successes of cbind(), or the time of Surv().
  Expression outcome;
  std::optional<Expression> failures;
  std::optional<Expression> event;
  std::optional<Expression> trials;
  std::optional<Expression> frequencies;
  std::optional<Expression> samplingWeights;
  std::optional<Expression> errors;
  std::optional<Expression> censoring;

  [[nodiscard]] bool hasTrials() const { return failures || trials; }
  [[nodiscard]] bool isCensored() const { return event || censoring; }
};

}  // namespace credence
