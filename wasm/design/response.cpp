#include "design/response.hpp"

#include <algorithm>
#include <cmath>

#include "design/levels.hpp"
#include "design/operators.hpp"
#include "design/parser.hpp"
#include "design/text.hpp"

namespace credence {
namespace {

using Cause = RowScreen::Cause;

Value columnOf(Evaluator& evaluator, const Expression& expression) {
  Value value = evaluator.evaluate(expression);
  requireOneColumn(value, expression);
  if (value.isConstant) {
    throw FormulaError(expression.at,
                       "The response must use a column. Put a column's name in `backticks`, not quotes.");
  }
  evaluator.screen().skipNonFinite(value.numbers.col(0), label(expression));
  return value;
}

/// 1 for a value that lies above the recorded one, −1 below, 0 for none, and NaN for any other word.
double sideOf(const std::string& level) {
  const std::string word = lowerCase(level);
  if (word == "right" || word == "left" || word == "none") return word == "none" ? 0 : word == "right" ? 1 : -1;
  const double number = parseNumber(level).value_or(kMissingValue);
  return std::abs(number) == 1 || number == 0 ? number : kMissingValue;
}

}  // namespace

bool isCount(double value) { return value >= 0 && value == std::floor(value) && value < 0x1p53; }

Response::Response(Evaluator& evaluator, const Expression& expression)
    : side(evaluator, expression), screen_(evaluator.screen()) {
  if (side.hasTrials()) {
    outcome.numbers = evaluator.column(side.outcome);
    requireCounts(outcome.numbers.col(0), label(side.outcome));
    const Expression& other = side.failures ? *side.failures : *side.trials;
    read_.trials = evaluator.column(other);
    requireCounts(read_.trials, label(other));
    if (side.failures) read_.trials += outcome.numbers.col(0);
    screen_.skipWhere(Cause::kInvalid, label(side.outcome) + " is more than " + label(other),
                      [&](Index row) { return outcome.at(row) > read_.trials[row]; });
    screen_.skipWhere(Cause::kMissing, "there are no trials",
                      [&](Index row) { return read_.trials[row] == 0 && outcome.at(row) == 0; });
  } else {
    outcome = columnOf(evaluator, side.outcome);
    read_.trials = Vector::Ones(evaluator.rowCount());
  }
  if (side.isCensored()) status = columnOf(evaluator, side.event ? *side.event : *side.censoring);
  if (side.errors) {
    read_.errors = evaluator.column(*side.errors);
    screen_.skipWhere(Cause::kInvalid, label(*side.errors) + " is not a standard error (a number above 0)",
                      [&](Index row) { return !std::isnormal(read_.errors[row]) || read_.errors[row] < 0; });
  }
  if (side.frequencies || side.samplingWeights) readWeights(evaluator);
}

void Response::readWeights(Evaluator& evaluator) {
  const Expression& given = side.frequencies ? *side.frequencies : *side.samplingWeights;
  const Vector& weights = read_.weights = evaluator.column(given);
  if (side.frequencies) requireCounts(weights, label(given));
  screen_.skipWhere(Cause::kInvalid, label(given) + " is not a weight (a number, 0 or more)",
                    [&](Index row) { return !std::isfinite(weights[row]) || weights[row] < 0; });
  screen_.skipWhere(Cause::kMissing, label(given) + " is 0", [&](Index row) { return weights[row] == 0; });
}

void Response::requireCounts(const VectorView& values, const std::string& name) const {
  screen_.skipWhere(Cause::kInvalid, name + " is not a count (a whole number, 0 or more)",
                    [&](Index row) { return !isCount(values[row]); });
}

void Response::requireSupport(const Recipe& recipe) const {
  const auto y = outcome.numbers.col(0);
  const std::string name = label(side.outcome);
  const std::string needs = ", as a " + recipe.family + " model needs";
  const Support support = recipe.entry().support;
  if (support == Support::count) requireCounts(y, name);
  if (support == Support::positive) {
    const std::string unless = side.isCensored() ? "" : "without a hurdle for zeros, ";
    const bool allowsZero = !recipe.familyOptions.zeros.empty();
    screen_.skipWhere(Cause::kInvalid, name + " is negative", [&](Index row) { return y[row] < 0; });
    screen_.skipWhere(Cause::kInvalid, name + " is 0 (" + unless + "it must be above 0" + needs + ")",
                      [&](Index row) { return y[row] == 0 && !allowsZero; });
  }
  if (support == Support::unit) {
    screen_.skipWhere(Cause::kInvalid, name + " is not a share (strictly between 0 and 1" + needs + ")",
                      [&](Index row) { return !(y[row] > 0 && y[row] < 1); });
  }
}

Vector Response::censoringOf(const Recipe& recipe) {
  status = toCategory(std::move(status)).value_or(Value{});
  const LevelIndex event({recipe.event.value_or("")}, true);
  std::vector<double> sides(status.levels.size());
  std::ranges::transform(status.levels, sides.begin(), [&](const std::string& level) {
    return side.event ? static_cast<double>(std::isnan(event.find(level))) : sideOf(level);
  });
  lookUp(status, sides);
  if (side.censoring) {
    screen_.skipWhere(Cause::kInvalid, label(*side.censoring) + " is not left, right or none",
                      [&](Index row) { return std::isnan(status.at(row)); });
  }
  return status.numbers.col(0);
}

void Response::write(const Recipe& recipe, Design& design) {
  if (recipe.responseLevels) {
    outcome = toCategory(std::move(outcome)).value_or(Value{});
    recode(outcome, LevelIndex(*recipe.responseLevels, true), recipe.response, screen_, design.notes);
    if (recipe.event == recipe.responseLevels->front()) outcome.numbers = 1 - outcome.numbers.array();
  } else {
    outcome = toNumeric(std::move(outcome), side.outcome);
    requireSupport(recipe);
  }
  read_.y = outcome.numbers.col(0);
  if (side.isCensored()) read_.censoring = censoringOf(recipe);
  read_.weights *= recipe.weightScale;
  design.responses = std::move(read_);
}

Responses readResponses(const Recipe& recipe, const Frame& frame) {
  RowScreen ignored(frame.rowCount);
  Evaluator evaluator(frame, ignored, recipe.learnt);
  Design design;
  Response(evaluator, parseLabel(recipe.leftSide)).write(recipe, design);
  return std::move(design.responses);
}

Responses blankResponses(const Recipe& recipe, const Frame& frame) {
  RowScreen ignored(frame.rowCount);
  Evaluator evaluator(frame, ignored, recipe.learnt);
  const LeftSide side(evaluator, parseLabel(recipe.leftSide));
  const auto given = [&](const Expression& expression) -> Vector {
    const auto isThere = [&](const std::string& name) { return frame.find(name) != nullptr; };
    if (std::ranges::all_of(evaluator.columnsOf(expression), isThere)) return evaluator.column(expression);
    return Vector::Constant(frame.rowCount, kMissingValue);
  };
  Responses blank{.y = Vector::Zero(frame.rowCount), .trials = Vector::Ones(frame.rowCount)};
  if (side.trials) blank.trials = given(*side.trials);
  if (side.failures) {
    // cbind(s, n - s) gives its trials even where s is not known.
    const std::vector<Expression>& sides = side.failures->operands;
    const bool hasTotal = side.failures->kind == Expression::Kind::kChain && sides.size() == 2 && sides[1].tag == "-" &&
                          label(sides[1]) == label(side.outcome);
    blank.trials = hasTotal ? given(sides[0]) : Vector(given(side.outcome) + given(*side.failures));
  }
  for (double& trials : blank.trials) trials = isCount(trials) && trials > 0 ? trials : 1;
  if (side.errors) blank.errors = given(*side.errors);
  for (double& error : blank.errors) error = std::isfinite(error) && error > 0 ? error : 1e-100;
  return blank;
}

void noteOneClass(const Recipe& recipe, Design& design) {
  const Responses& responses = design.responses;
  const FamilyEntry& family = recipe.entry();
  std::string found;
  if (responses.censoring.size() > 0 && responses.censoring.cwiseAbs().minCoeff() > 0) {
    found = " is censored in every row";
  } else if (family.support == Support::count && responses.y.maxCoeff() == 0) {
    found = " is 0 in every row";
  } else if (family.support == Support::binary || family.support == Support::successes) {
    const bool never = responses.y.maxCoeff() == 0;
    if (!never && responses.y != responses.trials) return;
    found = (never ? " is never " : " is always ") + (recipe.event ? inQuotes(*recipe.event) : "a success");
  }
  if (found.empty()) return;
  design.notes.push_back({"one-class", recipe.response + found +
                                           ", so the data cannot show what changes it, and the estimates come mostly "
                                           "from the prior. Add rows with another outcome."});
}

}  // namespace credence
