#pragma once

#include <optional>
#include <string>

#include "diagnostics/residuals.hpp"

namespace credence {

/// The predictor along which the residuals' size changes most clearly, if chance does not explain it and it matters.
/// In words: "3.1 times as large where x is 20 to 30 as where it is 0 to 9".
std::optional<std::string> findSpreadAlong(const SortedRows& data, const Predictors& predictors);

}  // namespace credence
