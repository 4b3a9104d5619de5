#pragma once

#include <optional>

#include "diagnostics/residuals.hpp"
#include "estimands/fit_state.hpp"

namespace credence {

/// The same rows with each residual, simulated ones too, replaced by the normal quantile of its place in the fitted
/// distribution. A skewed or long-tailed family can then be checked as normal noise is. Nothing if the response is
/// discrete, or normal already.
std::optional<SortedRows> normalScores(const SortedRows& data, const FitState& state, const Frame& table);

}  // namespace credence
