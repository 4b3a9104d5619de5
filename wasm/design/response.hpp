#pragma once

#include "design/design.hpp"
#include "design/evaluator.hpp"

namespace credence {

/// The left-hand side of a formula on every row of a table.
class Response {
 public:
  /// Reads it, and skips the rows where it is missing.
  Response(Evaluator& evaluator, const Expression& expression);

  /// Settles the family and, for two values, the event. Call it once the rows are known.
  void learn(const DesignOptions& options, Recipe& recipe) const;

  /// Sets `y` and `trials`, and skips the rows that the family cannot have produced.
  void write(const Recipe& recipe, Design& design);

 private:
  [[nodiscard]] bool isCountWithExposure(const Recipe& recipe) const;
  void requireCounts(const VectorView& values, const std::string& name) const;

  RowScreen& screen_;
  const Expression& expression_;
  /// For cbind(), a column of successes and one of failures.
  Value value_;
};

/// The trials of rows whose successes need not be known: 1 wherever the table does not give them.
Vector readTrials(const Recipe& recipe, const Frame& frame);

/// Notes a response that never varies, where the family allows one.
void noteOneClass(const Recipe& recipe, Design& design);

}  // namespace credence
