#include "design/operators.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "design/levels.hpp"
#include "design/text.hpp"

namespace credence {
namespace {

struct Operator {
  std::string_view sign;
  double (*apply)(double, double);
  bool isLogical = false;
};

double truth(bool holds) { return holds ? 1 : 0; }

constexpr std::array<Operator, 15> kOperators = {{
    {"+", [](double a, double b) { return a + b; }},
    {"-", [](double a, double b) { return a - b; }},
    {"*", [](double a, double b) { return a * b; }},
    {"/", [](double a, double b) { return a / b; }},
    {"^", [](double a, double b) { return b == 2 ? a * a : std::pow(a, b); }},
    {"%%", [](double a, double b) { return a - (b * std::floor(a / b)); }},
    {"%/%", [](double a, double b) { return std::floor(a / b); }},
    {"<", [](double a, double b) { return truth(a < b); }, true},
    {"<=", [](double a, double b) { return truth(a <= b); }, true},
    {">", [](double a, double b) { return truth(a > b); }, true},
    {">=", [](double a, double b) { return truth(a >= b); }, true},
    {"==", [](double a, double b) { return truth(a == b); }, true},
    {"!=", [](double a, double b) { return truth(a != b); }, true},
    {"&", [](double a, double b) { return truth(a != 0 && b != 0); }, true},
    {"|", [](double a, double b) { return truth(a != 0 || b != 0); }, true},
}};

/// Text beside a date or number is read as one.
void readTextLike(Value& text, const Value& other, const Expression& place) {
  if (!text.isCategory() || !text.isConstant || other.isCategory()) return;
  const std::string& level = text.levels[static_cast<std::size_t>(text.at(0))];
  const bool isDate = other.type == Value::Type::kDate;
  const auto number = isDate ? parseDate(level) : parseNumber(level);
  if (!number)
    throw FormulaError(place.at, inQuotes(level) + " is not a " + (isDate ? "date like 2024-03-31." : "number."));
  text = Value::constant(*number);
}

/// Gives two categories the same indices for the same levels, so that they can be compared as numbers.
void alignLevels(Value& a, Value& b, bool isLearning, const Expression& place) {
  if (a.isConstant && !b.isConstant) std::swap(a, b);
  const LevelIndex index(a.levels);
  std::vector<double> table;
  for (const std::string& level : b.levels) {
    const double found = index.find(level);
    if (std::isnan(found) && isLearning && b.isConstant && b.levels.size() == 1) {
      throw FormulaError(place.at, inQuotes(level) + " is not one of the levels " + listInQuotes(a.levels) + ".");
    }
    table.push_back(std::isnan(found) ? -1 : found);
  }
  lookUp(b, table);
  a.type = b.type = Value::Type::kNumber;
}

Value applyChain(Evaluator& evaluator, const Expression& chain) {
  const Expression& first = chain.operands[0];
  Value left = evaluator.evaluate(first);
  for (std::size_t i = 1; i < chain.operands.size(); ++i) {
    const Expression& operand = chain.operands[i];
    const auto found = std::ranges::find(kOperators, operand.tag, &Operator::sign);
    if (found == kOperators.end()) throw FormulaError(operand.at, operand.tag + " can only be used between terms.");
    Value right = evaluator.evaluate(operand);
    requireOneColumn(left, first);
    requireOneColumn(right, operand);
    readTextLike(left, right, first);
    readTextLike(right, left, operand);
    if ((operand.tag == "==" || operand.tag == "!=") && left.isCategory() && right.isCategory()) {
      alignLevels(left, right, evaluator.isLearning(), operand);
    }
    left = combineRows(toNumeric(std::move(left), first), toNumeric(std::move(right), operand), found->apply);
    if (found->isLogical) left.makeLogical();
  }
  return left;
}

}  // namespace

Value toNumeric(Value value, const Expression& expression) {
  requireOneColumn(value, expression);
  if (!value.isCategory()) return value;
  std::vector<double> table;
  for (const std::string& level : value.levels) {
    const auto number = parseNumber(level);
    if (!number) {
      throw FormulaError(expression.at, label(expression) + " holds categories such as " + inQuotes(level) +
                                            ", but numbers are needed here.");
    }
    table.push_back(*number);
  }
  lookUp(value, table);
  return {.numbers = std::move(value.numbers), .isConstant = value.isConstant};
}

Value combineRows(const Value& a, const Value& b, double (*combine)(double, double)) {
  Value result{.numbers = Matrix((a.isConstant ? b : a).numbers.rows(), 1), .isConstant = a.isConstant && b.isConstant};
  const double* left = a.numbers.data();
  const double* right = b.numbers.data();
  for (double& cell : result.cells()) {
    cell = std::isnan(*left) || std::isnan(*right) ? kMissingValue : combine(*left, *right);
    left += a.isConstant ? 0 : 1;
    right += b.isConstant ? 0 : 1;
  }
  return result;
}

Value applyOperators(Evaluator& evaluator, const Expression& expression) {
  if (expression.kind == Expression::Kind::kChain) return applyChain(evaluator, expression);
  const Operator& binary =
      *std::ranges::find(kOperators, expression.text == "!" ? "==" : expression.text, &Operator::sign);
  Value result = combineRows(Value::constant(0), evaluator.numeric(expression.operands[0]), binary.apply);
  if (binary.isLogical) result.makeLogical();
  return result;
}

}  // namespace credence
