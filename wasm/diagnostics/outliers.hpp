#pragma once

#include <optional>

#include "diagnostics/findings.hpp"
#include "diagnostics/residuals.hpp"

namespace credence {

/// Rows that are too far from their fitted values for chance, or that would be if they had not pulled the fit to
/// themselves. For a continuous response.
std::optional<Finding> findOutliers(const SortedRows& data, const CheckedModel& model);

}  // namespace credence
