#pragma once

#include <optional>
#include <string>

#include "diagnostics/residuals.hpp"

namespace credence {

struct SpreadAlong {
  const Predictor* predictor;
  /// "3.1 times as large where x is 20 to 30 as where it is 0 to 9".
  std::string description;
  /// Whether the predictor can describe it as it stands: it is a category, or the spread mostly rises or falls with it.
  bool isSteady;
};

/// The predictor along which the residuals' size changes most clearly, if chance does not explain it and it matters.
std::optional<SpreadAlong> findSpreadAlong(const SortedRows& data, const CheckedModel& model);

}  // namespace credence
