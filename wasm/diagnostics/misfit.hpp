#pragma once

#include "core/messages.hpp"
#include "diagnostics/residuals.hpp"

namespace credence {

/// The ways in which the data are clearly and materially unlike the data that the model simulates.
Notes findMisfits(const SortedRows& data, const Predictors& predictors);

}  // namespace credence
