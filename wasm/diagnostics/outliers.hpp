#pragma once

#include <optional>

#include "core/messages.hpp"
#include "diagnostics/residuals.hpp"

namespace credence {

/// Rows that are too far from their fitted values for chance, or that would be if they had not pulled the fit to
/// themselves. For a continuous response.
std::optional<Note> findOutliers(const SortedRows& data, const Predictors& predictors);

}  // namespace credence
