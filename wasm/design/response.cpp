#include "design/response.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "design/arguments.hpp"
#include "design/levels.hpp"
#include "design/operators.hpp"
#include "design/parser.hpp"
#include "design/text.hpp"
#include "kernels/simd.hpp"

namespace credence {
namespace {

constexpr std::array<std::array<std::string_view, 2>, 7> kUsualPairs = {
    {{"0", "1"}, {"FALSE", "TRUE"}, {"no", "yes"}, {"n", "y"}, {"-1", "1"}, {"1", "2"}, {"failure", "success"}}};

bool isCount(double value) { return value >= 0 && value == std::floor(value) && value < 0x1p53; }

/// Both values of a response that shows only one.
Levels completePair(const std::string& level, const std::string& event) {
  if (!event.empty() && std::isnan(LevelIndex({level}, true).find(event))) return sortLevels({level, event});
  for (const auto& [no, yes] : kUsualPairs) {
    if (lowerCase(level) == lowerCase(no)) return {level, std::string(yes)};
    if (lowerCase(level) == lowerCase(yes)) return {std::string(no), level};
  }
  return {"not " + level, level};
}

/// The sorted values in the kept rows, with "Yes" and "yes" as one. Three are enough to tell that there are not two.
Levels firstValues(const Value& value, const RowScreen& screen) {
  Levels distinct;
  // The last two values read, so that a column of two is passed over without a branch that could be mispredicted.
  simd::Pair latest = simd::splat(kMissingValue);
  std::vector<double> seen;
  Index row = -1;
  for (const double number : value.cells()) {
    ++row;
    const auto isSame = latest == number;
    if ((isSame[0] | isSame[1]) != 0 || !screen.keeps(row)) continue;
    latest = simd::Pair{latest[1], number};
    if (std::ranges::find(seen, number) != seen.end()) continue;
    seen.push_back(number);
    const std::string level = value.labelOf(number);
    if (std::isnan(LevelIndex(distinct, true).find(level))) distinct.push_back(level);
    if (distinct.size() > 2) break;
  }
  return sortLevels(distinct);
}

void learnEvent(Levels levels, const std::string& event, Recipe& recipe) {
  if (levels.size() == 1) levels = completePair(levels[0], event);
  const double index = event.empty() ? 1 : LevelIndex(levels, true).find(event);
  if (std::isnan(index)) {
    throw Error("invalid-option", "The event " + inQuotes(event) + " is not a value of " + recipe.response +
                                      ", which has " + listInQuotes(levels) + ".");
  }
  recipe.event = levels[static_cast<std::size_t>(index)];
  recipe.responseLevels = std::move(levels);
}

Arguments pairOf(Evaluator& evaluator, const Expression& cbind) {
  return {evaluator, cbind, {"successes", "failures"}, 2};
}

}  // namespace

Response::Response(Evaluator& evaluator, const Expression& expression)
    : screen_(evaluator.screen()), expression_(expression) {
  if (expression.calls("cbind")) {
    const Arguments pair = pairOf(evaluator, expression);
    value_.numbers.resize(evaluator.rowCount(), 2);
    for (const Index side : {0, 1}) {
      const Expression& counts = pair[static_cast<std::size_t>(side)];
      value_.numbers.col(side) = evaluator.column(counts);
      requireCounts(value_.numbers.col(side), label(counts));
    }
    screen_.skipWhere(RowScreen::Cause::kMissing, "there are no trials",
                      [&](Index row) { return value_.numbers(row, 0) == 0 && value_.numbers(row, 1) == 0; });
    return;
  }
  value_ = evaluator.evaluate(expression);
  requireOneColumn(value_, expression);
  if (value_.isConstant) {
    throw FormulaError(expression.at,
                       "The response must use a column. Put a column's name in `backticks`, not quotes.");
  }
  screen_.skipNonFinite(value_.numbers.col(0), label(expression));
}

void Response::requireCounts(const VectorView& values, const std::string& name) const {
  screen_.skipWhere(RowScreen::Cause::kInvalid, name + " is not a count (a whole number, 0 or more)",
                    [&](Index row) { return !isCount(values[row]); });
}

bool Response::isCountWithExposure(const Recipe& recipe) const {
  const auto isLog = [](const std::string& offset) { return offset.starts_with("offset(log("); };
  if (value_.type != Value::Type::kNumber || std::ranges::none_of(recipe.offsets, isLog)) return false;
  double largest = 0;
  for (Index row = 0; row < value_.numbers.rows(); ++row) {
    if (!screen_.keeps(row)) continue;
    if (!isCount(value_.at(row))) return false;
    largest = std::max(largest, value_.at(row));
  }
  return largest > 1;
}

void Response::learn(const DesignOptions& options, Recipe& recipe) const {
  std::string& family = recipe.family;
  family = options.family;
  const std::string& name = recipe.response;
  if (expression_.calls("cbind")) {
    if (family.empty()) family = "binomial";
    if (family != "binomial") throw Error("invalid-response", name + " needs the binomial family, not " + family + ".");
    return;
  }
  const Levels values = firstValues(value_, screen_);
  if (family.empty() && options.event.empty() && isCountWithExposure(recipe)) family = "poisson";
  if (family.empty()) {
    family = values.size() == 2 || value_.isCategory() || !options.event.empty() ? "bernoulli" : "gaussian";
  }
  if (family != "bernoulli" && family != "binomial") return;
  if (values.size() <= 2) return learnEvent(values, options.event, recipe);
  const std::string advice =
      value_.isCategory() ? "To model one against the rest, write I(" + name + " == " + inQuotes(values[0]) + ")."
                          : "For successes out of trials, write cbind(successes, failures).";
  throw Error("invalid-response", "A yes-or-no response has two values, but " + name + " has more, among them " +
                                      listInQuotes(values) + ". " + advice);
}

void Response::write(const Recipe& recipe, Design& design) {
  design.trials = Vector::Ones(value_.numbers.rows());
  if (expression_.calls("cbind")) {
    design.trials = value_.numbers.col(0) + value_.numbers.col(1);
  } else if (recipe.responseLevels) {
    const LevelIndex index(*recipe.responseLevels, true);
    value_ = toCategory(std::move(value_)).value_or(Value{});
    recode(value_, index, recipe.response, screen_, design.notes);
    if (recipe.event == recipe.responseLevels->front()) value_.numbers = 1 - value_.numbers.array();
  } else {
    value_ = toNumeric(std::move(value_), expression_);
    if (recipe.family != "gaussian") requireCounts(value_.numbers.col(0), recipe.response);
  }
  design.y = value_.numbers.col(0);
}

Vector readTrials(const Recipe& recipe, const Frame& frame) {
  Vector trials = Vector::Ones(frame.rowCount);
  const Expression response = parseLabel(recipe.response);
  if (!response.calls("cbind")) return trials;
  RowScreen ignored(frame.rowCount);
  Evaluator evaluator(frame, ignored, recipe.learnt);
  const Arguments pair = pairOf(evaluator, response);
  // cbind(s, n - s) gives its trials even where s is not known.
  const std::vector<Expression>& sides = pair[1].operands;
  const bool hasTotal = pair[1].kind == Expression::Kind::kChain && sides.size() == 2 && sides[1].tag == "-" &&
                        label(sides[1]) == label(pair[0]);
  for (const std::string& name : evaluator.columnsOf(hasTotal ? sides[0] : response)) {
    if (frame.find(name) == nullptr) return trials;
  }
  Vector given = evaluator.column(hasTotal ? sides[0] : pair[0]);
  if (!hasTotal) given += evaluator.column(pair[1]);
  for (Index row = 0; row < frame.rowCount; ++row) {
    if (isCount(given[row]) && given[row] > 0) trials[row] = given[row];
  }
  return trials;
}

void noteOneClass(const Recipe& recipe, Design& design) {
  if (recipe.family == "gaussian") return;
  const bool isCounts = recipe.family == "poisson" || recipe.family == "negbinomial";
  const bool never = design.y.maxCoeff() == 0;
  if (!never && (isCounts || design.y != design.trials)) return;
  const std::string found = isCounts ? " is 0 in every row"
                                     : std::string(never ? " is never " : " is always ") +
                                           (recipe.event ? inQuotes(*recipe.event) : "a success");
  design.notes.push_back({"one-class", recipe.response + found +
                                           ", so the data cannot show what changes it, and the estimates come mostly "
                                           "from the prior. Add rows with another outcome."});
}

}  // namespace credence
