#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/linear_algebra.hpp"

namespace credence {

struct FrameColumn {
  std::string name;
  /// "number", "date" or "category".
  std::string type;
  std::vector<std::string> levels;
  /// Copies the column's values to `target`. They stay with the caller until then, so a large table is copied once.
  std::function<void(double* target)> read;
};

/// The user's table, as the design sees it.
struct Frame {
  Index rowCount = 0;
  std::vector<FrameColumn> columns;
};

}  // namespace credence
