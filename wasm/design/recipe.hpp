#pragma once

#include <string>
#include <vector>

#include "core/linear_algebra.hpp"

namespace credence {

struct ReferenceLevel {
  std::string column;
  std::string level;

  void fields(auto&& field) {
    field("column", column);
    field("level", level);
  }
};

struct SkippedRows {
  std::string reason;
  /// Zero-based rows of the table.
  Vector rows;

  void fields(auto&& field) {
    field("reason", reason);
    field("rows", rows);
  }
};

/// A formula with everything it learnt from the data frozen, so that new rows get the same columns.
struct Recipe {
  std::string family;
  std::string response;
  /// When true, the first column is "(Intercept)" and holds ones.
  bool hasIntercept = true;
  std::vector<std::string> columnNames;
  /// The term that each column belongs to, as R labels it.
  std::vector<std::string> columnTerms;

  void fields(auto&& field) {
    field("family", family);
    field("response", response);
    field("hasIntercept", hasIntercept);
    field("columnNames", columnNames);
    field("columnTerms", columnTerms);
  }
};

}  // namespace credence
