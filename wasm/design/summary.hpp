#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design/frame.hpp"
#include "design/value.hpp"

namespace credence {

struct SummaryInput {
  /// Of one column.
  Frame table;

  void fields(auto&& field) { field("table", table); }
};

struct Histogram {
  Vector x;
  Vector counts;

  void fields(auto&& field) {
    field("x", x);
    field("counts", counts);
  }
};

struct LevelCount {
  std::string level;
  double count = 0;

  void fields(auto&& field) {
    field("level", level);
    field("count", count);
  }
};

struct ColumnSummary {
  Index count = 0;
  Index missing = 0;
  Index distinct = 0;
  double mean = kMissingValue;
  double sd = kMissingValue;
  double min = kMissingValue;
  double median = kMissingValue;
  double max = kMissingValue;
  bool isCount = false;
  Histogram histogram;
  std::vector<LevelCount> levels;

  void fields(auto&& field) {
    field("count", count);
    field("missing", missing);
    field("distinct", distinct);
    field("mean", mean);
    field("sd", sd);
    field("min", min);
    field("median", median);
    field("max", max);
    field("isCount", isCount);
    field("histogram", histogram);
    field("levels", levels);
  }
};

ColumnSummary summarise(const SummaryInput& input);

struct StandardiseInput {
  Vector values;
  std::optional<Vector> over;
  double ddof = 1;

  void fields(auto&& field) {
    field("values", values);
    field("over", over);
    field("ddof", ddof);
  }
};

struct Standardised {
  Vector values;
  double centre = 0;
  double spread = 1;

  void fields(auto&& field) {
    field("values", values);
    field("centre", centre);
    field("spread", spread);
  }
};

Standardised standardise(const StandardiseInput& input);

}  // namespace credence
