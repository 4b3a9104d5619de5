#pragma once

#include "design/design.hpp"
#include "design/left_side.hpp"

namespace credence {

/// The left-hand side of a formula on every row of a table.
class Response {
 public:
  /// Reads it, and skips the rows where any of it is missing.
  Response(Evaluator& evaluator, const Expression& expression);

  /// Sets the responses, and skips the rows that the family cannot have produced.
  void write(const Recipe& recipe, Design& design);

  LeftSide side;
  Value outcome;
  /// The event of Surv(), or the column of cens().
  Value status;

 private:
  void requireCounts(const VectorView& values, const std::string& name) const;
  void requireSupport(const Recipe& recipe) const;
  void readWeights(Evaluator& evaluator);
  [[nodiscard]] Vector censoringOf(const Recipe& recipe);

  RowScreen& screen_;
  Responses read_;
};

bool isCount(double value);

/// For every row of the table, so some may be unusable.
Responses readResponses(const Recipe& recipe, const Frame& frame);

/// For rows whose outcome need not be known. Trials and errors are read wherever the table gives them. Elsewhere there
/// is one trial, and no error.
Responses blankResponses(const Recipe& recipe, const Frame& frame);

/// Notes a response that never varies, where the family allows one.
void noteOneClass(const Recipe& recipe, Design& design);

}  // namespace credence
