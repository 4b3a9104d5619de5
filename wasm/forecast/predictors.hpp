#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/messages.hpp"
#include "design/frame.hpp"

namespace credence::forecast {

struct PredictorRequest {
  Frame table;
  std::optional<Frame> future;
  /// With the series' value as its response.
  std::string formula;

  void fields(auto&& field) {
    field("table", table);
    field("future", future);
    field("formula", formula);
  }
};

/// A formula's columns without the intercept, for each row of a table and of its future. An unusable row holds NaN.
struct PredictorColumns {
  std::vector<std::string> names;
  Matrix table;
  Matrix future;
  Notes notes;

  void fields(auto&& field) {
    field("names", names);
    field("table", table);
    field("notes", notes);
    field("future", future);
  }
};

/// The one place where a forecast meets the formula language.
PredictorColumns predictorColumns(const PredictorRequest& request);

}  // namespace credence::forecast
