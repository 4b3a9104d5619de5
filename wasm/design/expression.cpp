#include "design/expression.hpp"

#include <algorithm>

#include "design/text.hpp"

namespace credence {
namespace {

std::string enclosed(const std::string& text, char quote) {
  std::string result(1, quote);
  for (const char byte : text) {
    if (byte == quote || byte == '\\') result += '\\';
    result += byte;
  }
  return result + quote;
}

std::string exactLabel(double number) {
  for (const int digits : {15, 16}) {
    std::string text = numberLabel(number, digits);
    if (parseNumber(text) == number) return text;
  }
  return numberLabel(number, 17);
}

std::string chainLabel(const Expression& chain) {
  std::string text;
  for (const Expression& operand : chain.operands) {
    const std::string& sign = operand.tag;
    const bool tight = sign.empty() || sign == "/" || sign == "^" || sign == ":" || sign == "%%" || sign == "%/%";
    text += tight ? sign : " " + sign + " ";
    text += label(operand);
  }
  return text;
}

std::string callLabel(const Expression& call) {
  std::string text;
  for (const Expression& argument : call.operands) {
    if (!text.empty()) text += ", ";
    if (!argument.tag.empty()) text += nameLabel(argument.tag) + " = ";
    text += label(argument);
  }
  return nameLabel(call.text) + "(" + text + ")";
}

}  // namespace

std::string FormulaError::placedIn(std::string_view formula) const {
  constexpr std::size_t kContext = 30;
  const auto boundary = [&](std::size_t byte) {
    while (byte < formula.size() && continuesCharacter(formula[byte])) ++byte;
    return std::min(byte, formula.size());
  };
  const std::size_t at = boundary(at_);
  const std::size_t from = boundary(at - std::min(at, kContext));
  const std::size_t to = boundary(at + kContext);
  const auto character = std::ranges::count_if(formula.substr(0, at), [](char b) { return !continuesCharacter(b); });
  return std::string(what()) + " See character " + std::to_string(character + 1) + ": " + (from > 0 ? "…" : "") +
         std::string(formula.substr(from, at - from)) + "▸" + std::string(formula.substr(at, to - at)) +
         (to < formula.size() ? "…" : "");
}

bool startsName(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '.' ||
         static_cast<unsigned char>(byte) >= 0x80U;
}

bool continuesName(char byte) { return startsName(byte) || byte == '_' || (byte >= '0' && byte <= '9'); }

std::string nameLabel(const std::string& name) {
  const bool likeNumber = name.starts_with('.') && (name.size() == 1 || (name[1] >= '0' && name[1] <= '9'));
  const bool plain = !name.empty() && startsName(name[0]) && !likeNumber && std::ranges::all_of(name, continuesName) &&
                     name.find("\u00A0") == std::string::npos;
  return plain ? name : enclosed(name, '`');
}

std::string label(const Expression& expression) {
  using enum Expression::Kind;
  switch (expression.kind) {
    case kName:
      return nameLabel(expression.text);
    case kNumber:
      return exactLabel(expression.number);
    case kText:
      return enclosed(expression.text, '"');
    case kBrackets:
      return "(" + label(expression.operands[0]) + ")";
    case kCall:
      return callLabel(expression);
    case kUnary:
      return expression.text + label(expression.operands[0]);
    case kChain:
      return chainLabel(expression);
    case kDot:
      break;
  }
  return ".";
}

void collectNames(const Expression& expression, std::vector<std::string>& names) {
  if (expression.kind == Expression::Kind::kName && std::ranges::find(names, expression.text) == names.end()) {
    names.push_back(expression.text);
  }
  for (const Expression& operand : expression.operands) collectNames(operand, names);
}

}  // namespace credence
