#include "diagnostics/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "diagnostics/misfit.hpp"
#include "diagnostics/thinning.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

/// About equally full bins. Equal fitted values share one, or a file sorted by its response would show a pattern.
std::vector<Index> binEdges(const Vector& fitted) {
  const Index rows = fitted.size();
  const Index bins = std::clamp<Index>(std::min(rows / 10, static_cast<Index>(std::sqrt(rows))), 2, 20);
  const double tie = 1e-9 * (fitted[rows - 1] - fitted[0]);
  std::vector<Index> edges{0};
  for (Index row = 1; row < rows; ++row) {
    const bool isFull = (row - edges.back()) >= rows / bins && 2 * (rows - row) >= rows / bins;
    if (isFull && fitted[row] - fitted[row - 1] > tie) edges.push_back(row);
  }
  edges.push_back(rows);
  return edges;
}

SortedRows sortRows(const ChecksInput& input) {
  const Outcomes& outcomes = input.evaluated.outcomes;
  std::multimap<double, Index> order;
  for (Index row = 0; row < outcomes.mean.size(); ++row) {
    if (outcomes.isKnown(row)) order.emplace(outcomes.mean[row], row);
  }
  const Index count = std::ssize(order);
  SortedRows data{.rows = Vector(count),
                  .fitted = Vector(count),
                  .sd = Vector(count),
                  .observed = Vector(count),
                  .simulated = Matrix(count, input.sample.simulated.cols()),
                  .latentShares = Vector(count)};
  Index next = 0;
  for (const auto& [fitted, row] : order) {
    data.rows[next] = input.rows[row];
    data.places.push_back(row);
    data.fitted[next] = fitted;
    // A probability that rounds to 0 or 1 has no sd, and its residual would be 0 / 0.
    data.sd[next] = std::max(outcomes.sd[row], std::sqrt(std::numeric_limits<double>::min()));
    data.latentShares[next] = square(input.latentSd[row] / data.sd[next]);
    data.observed[next] = outcomes.observed[row];
    data.simulated.row(next++) = input.sample.simulated.row(row);
  }
  data.edges = binEdges(data.fitted);
  return data;
}

/// A share of the residuals to draw, with every large one among them.
Residuals residualsToDraw(const SortedRows& data) {
  constexpr Index kDrawn = 2000;
  constexpr double kLarge = 4;
  const Vector values = data.standardised(data.observed);
  Eigen::Array<bool, Eigen::Dynamic, 1> isDrawn = values.array().abs() > kLarge;
  for (const double row : thinRows({values.size(), {}, kDrawn})) isDrawn[static_cast<Index>(row)] = true;
  const Index count = isDrawn.count();
  Residuals residuals{Vector(count), Vector(count), Vector(count)};
  Index next = 0;
  for (Index row = 0; row < values.size(); ++row) {
    if (!isDrawn[row]) continue;
    residuals.rows[next] = data.rows[row];
    residuals.fitted[next] = data.fitted[row];
    residuals.value[next++] = values[row];
  }
  return residuals;
}

Bins calibrationOf(const SortedRows& data, const std::string& family) {
  const Vector fitted = data.binMeans(data.fitted);
  const Vector margin = normalQuantile(0.975) * data.binErrors();
  Bins bins{fitted, data.binMeans(data.observed), fitted - margin, fitted + margin};
  if (family != "gaussian") bins.lower = bins.lower.cwiseMax(0);
  if (family == "bernoulli" || family == "binomial") bins.upper = bins.upper.cwiseMin(1);
  return bins;
}

Notes notesOn(const SortedRows& data, const ChecksInput& input) {
  const Notes misfits = findMisfits(data, {input.recipe, input.sample.table});
  Notes notes = findDependence({.recipe = input.recipe,
                                .sample = input.sample,
                                .neighbours = input.neighbours,
                                .thinning = input.rowCount / static_cast<double>(input.rows.size()),
                                .missesCurve = std::ranges::count(misfits, "residual-pattern", &Note::code) > 0});
  notes.insert(notes.end(), misfits.begin(), misfits.end());
  return notes;
}

}  // namespace

Checks checkOutcomes(const ChecksInput& input) {
  const std::string& family = input.evaluated.family;
  const Score score = scoreOutcomes(input.evaluated);
  const SortedRows data = sortRows(input);
  const Bins calibration = calibrationOf(data, family);
  const auto& [fitted, value, lower, upper] = calibration;
  return {.overlay = overlay(data.observed, data.simulated),
          .residuals = residualsToDraw(data),
          .binnedResiduals = {fitted, value - fitted, lower - fitted, upper - fitted},
          .calibration = calibration,
          .score = score,
          .notes = notesOn(data, input)};
}

}  // namespace credence
