#pragma once

#include "diagnostics/findings.hpp"
#include "diagnostics/residuals.hpp"

namespace credence {

struct MisfitInput {
  const SortedRows& data;
  /// The same rows on a scale where a continuous family's noise is normal.
  const SortedRows& noise;
  /// With its bound for a censored row.
  const Vector& recorded;
  CheckedModel model;
};

/// The ways in which the data are clearly and materially unlike the data that the model simulates.
Findings findMisfits(const MisfitInput& input);

/// How far the bins' means stray from their fitted values, as a χ²: in the data, and then in each simulated set.
Vector patternsIn(const SortedRows& data);

/// From a row of `patternsIn` for each level of the response.
Findings findLevelMisfits(const Matrix& patterns, const Recipe& recipe);

}  // namespace credence
