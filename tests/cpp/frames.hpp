#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "design/design.hpp"

/// Small tables for tests.
namespace credence::frames {

inline FrameColumn numbers(const std::string& name, const std::vector<double>& values, const char* type = "number") {
  return {name, type, {}, [values = values](double* target) { std::ranges::copy(values, target); }, {}, {}};
}

/// An empty string is missing.
inline FrameColumn categories(const std::string& name, const std::vector<std::string>& cells) {
  std::vector<std::string> levels;
  std::vector<double> indices;
  for (const std::string& cell : cells) {
    const auto index = std::ranges::find(levels, cell) - levels.begin();
    if (index == std::ssize(levels) && !cell.empty()) levels.push_back(cell);
    indices.push_back(cell.empty() ? std::numeric_limits<double>::quiet_NaN() : static_cast<double>(index));
  }
  FrameColumn column = numbers(name, indices, "category");
  column.levels = [levels] { return levels; };
  return column;
}

}  // namespace credence::frames
