#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "core/linear_algebra.hpp"
#include "design/text.hpp"

namespace credence {

constexpr double kMissingValue = std::numeric_limits<double>::quiet_NaN();

/// What an expression gives on a table.
struct Value {
  enum class Type : std::uint8_t { kNumber, kDate, kCategory };

  Type type = Type::kNumber;
  /// A row for each of the table's, or one row if constant. Dates are in days; categories index `levels`.
  Matrix numbers;
  bool isConstant = false;
  std::vector<std::string> levels;
  bool isOrdered = false;
  /// What tells several columns apart in their names.
  std::vector<std::string> suffixes;

  [[nodiscard]] bool isCategory() const { return type == Type::kCategory; }
  [[nodiscard]] double at(Index row) const { return numbers.data()[isConstant ? 0 : row]; }

  /// For loops over every row, which stay quick even when compiled for size.
  [[nodiscard]] std::span<double> cells() { return {numbers.data(), static_cast<std::size_t>(numbers.size())}; }
  [[nodiscard]] std::span<const double> cells() const {
    return {numbers.data(), static_cast<std::size_t>(numbers.size())};
  }

  /// One of `numbers`, as a level.
  [[nodiscard]] std::string labelOf(double number) const {
    if (isCategory()) return levels[static_cast<std::size_t>(number)];
    // Fifteen digits merge 0.1 + 0.2 with 0.3, as R does, but must not merge long identifiers.
    return type == Type::kDate ? dateLabel(number) : numberLabel(number, std::abs(number) < 1e15 ? 15 : 17);
  }

  static Value constant(double number) { return {.numbers = Matrix::Constant(1, 1, number), .isConstant = true}; }

  /// From zeros and ones to a category, as R treats a logical term.
  void makeLogical() {
    type = Type::kCategory;
    levels = {"FALSE", "TRUE"};
  }
};

}  // namespace credence
