#include "design/frame.hpp"

#include <algorithm>

#include "design/expression.hpp"
#include "design/text.hpp"

namespace credence {

const FrameColumn* Frame::find(const std::string& name) const {
  const auto found = std::ranges::find(columns, name, &FrameColumn::name);
  return found == columns.end() ? nullptr : &*found;
}

const FrameColumn& findColumn(const Frame& frame, const std::string& name, std::size_t at) {
  if (const FrameColumn* column = frame.find(name)) return *column;
  std::vector<std::string> names(frame.columns.size());
  std::ranges::transform(frame.columns, names.begin(), &FrameColumn::name);
  std::string message = "The data have no column " + inQuotes(name) + ".";
  if (const auto suggestion = nearest(name, names)) {
    message += " Did you mean " + nameLabel(*suggestion) + "?";
  } else if (!names.empty()) {
    message += " They have " + listInQuotes(names) + ".";
  }
  throw FormulaError(at, message, "unknown-column");
}

}  // namespace credence
