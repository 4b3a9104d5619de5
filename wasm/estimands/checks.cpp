#include "estimands/checks.hpp"

#include <algorithm>
#include <cmath>

#include "diagnostics/misfit.hpp"
#include "diagnostics/thinning.hpp"
#include "estimands/normal_scores.hpp"
#include "kernels/products.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

Replicated completed(Replicated rows) {
  if (rows.spare.size() > 0) rows.observed = completeCensored(rows.observed, rows.censoring, rows.spare);
  return rows;
}

SortedRows sortRows(const ChecksInput& input, const Replicated& sample) {
  const Outcomes& outcomes = input.evaluated.outcomes;
  const SortedRows rows{.rows = input.rows,
                        .fitted = outcomes.mean,
                        .sd = outcomes.sd,
                        .observed = sample.observed,
                        .simulated = sample.simulated,
                        .weights = outcomes.weight,
                        .censoring = outcomes.censoring,
                        .latentShares = input.latentSd.cwiseQuotient(outcomes.sd).cwiseAbs2()};
  return rows.sorted();
}

/// The yes-or-no answers to whether each row is at one level.
SortedRows rowsAtLevel(const SortedRows& data, const ScoreInput& evaluated, Index level) {
  const Vector chances = pickRows(evaluated.probabilities[level], data.places);
  const double score = evaluated.scores[level];
  const SortedRows rows{.fitted = chances,
                        .sd = (chances.array() * (1 - chances.array())).max(0).sqrt(),
                        .observed = (data.observed.array() == score).cast<double>(),
                        .simulated = (data.simulated.array() == score).cast<double>(),
                        .weights = data.weights};
  return rows.sorted();
}

void append(const SortedRows& some, SortedRows& all) {
  for (const auto column : {&SortedRows::fitted, &SortedRows::sd, &SortedRows::observed, &SortedRows::weights}) {
    const Index count = (some.*column).size();
    (all.*column).conservativeResize((all.*column).size() + count);
    (all.*column).tail(count) = some.*column;
  }
}

/// A share of the residuals to draw, with every large one among them.
Residuals residualsToDraw(const SortedRows& data) {
  constexpr Index kDrawn = 2000;
  constexpr double kLarge = 4;
  const Vector values = data.standardised(data.observed);
  Eigen::Array<bool, Eigen::Dynamic, 1> isDrawn = values.array().abs() > kLarge;
  for (const double row : thinRows({values.size(), {}, kDrawn})) isDrawn[static_cast<Index>(row)] = true;
  isDrawn = isDrawn && data.censoring.array() == 0;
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

void setBins(const SortedRows& data, const FamilyEntry& family, Checks& checks) {
  const Vector fitted = data.binMeans(data.fitted);
  const Vector margin = normalQuantile(0.975) * data.binErrors();
  auto& [centres, value, lower, upper] = checks.calibration;
  checks.calibration = {fitted, data.binMeans(data.observed), fitted - margin, fitted + margin};
  if (family.support != Support::real && family.support != Support::ordered) {
    lower = lower.cwiseMax(0);
    if (family.link == Link::logit) upper = upper.cwiseMin(1);
  }
  checks.binnedResiduals = {centres, value - centres, lower - centres, upper - centres};
}

LevelShares sharesOf(const Overlay& overlay) {
  Matrix simulated(overlay.x.size(), std::ssize(overlay.simulated));
  for (Index draw = 0; draw < simulated.cols(); ++draw) simulated.col(draw) = overlay.simulated[draw];
  return {overlay.levels.value(), overlay.observed, bandOfShares(simulated)};
}

void checkLevels(const SortedRows& data, const ChecksInput& input, Checks& checks) {
  const Recipe& recipe = input.state.recipe;
  const bool isOrdered = recipe.entry().support == Support::ordered;
  checks.shares = sharesOf(checks.overlay);
  Matrix patterns(input.evaluated.scores.size(), 1 + data.simulated.cols());
  SortedRows together;
  for (Index level = 0; level < patterns.rows(); ++level) {
    const SortedRows rows = rowsAtLevel(data, input.evaluated, level);
    patterns.row(level) = patternsIn(rows);
    if (!isOrdered) append(rows, together);
  }
  if (!isOrdered) setBins(together.sorted(), recipe.entry(), checks);
  if (checks.notes.empty()) checks.notes = findLevelMisfits(patterns, recipe);
}

Findings dependenceIn(const ChecksInput& input, const Replicated& sample, const Findings& misfits) {
  std::vector<Replicated> neighbours(input.neighbours.size());
  std::ranges::transform(input.neighbours, neighbours.begin(), completed);
  Findings found;
  for (const Note& note :
       findDependence({.recipe = input.state.recipe,
                       .sample = sample,
                       .neighbours = neighbours,
                       .thinning = input.rowCount / static_cast<double>(input.rows.size()),
                       .missesCurve = std::ranges::count(misfits, "residual-pattern", &Finding::code) > 0})) {
    found.push_back({note.code, note.message});
  }
  return found;
}

}  // namespace

Checks checkOutcomes(const ChecksInput& input) {
  const Recipe& recipe = input.state.recipe;
  const FamilyEntry& family = recipe.entry();
  Checks checks{.score = scoreOutcomes(input.evaluated)};
  const Replicated sample = completed(input.sample);
  const SortedRows data = sortRows(input, sample);
  const Responses recorded{
      .y = pickRows(input.sample.observed, data.places), .weights = data.weights, .censoring = data.censoring};
  checks.overlay = overlay(recipe, recorded, data.simulated);
  if (recipe.isCensored) checks.survival = checkSurvival(recorded, data.simulated);
  if (family.support != Support::unordered) {
    checks.residuals = residualsToDraw(data);
    setBins(data, family, checks);
    const std::optional<SortedRows> scores = normalScores(data, input.state, sample.table);
    checks.notes = findMisfits({data, scores ? *scores : data, recorded.y, {recipe, sample.table}});
  }
  if (family.hasLevels()) checkLevels(data, input, checks);
  const Findings dependence = dependenceIn(input, sample, checks.notes);
  checks.notes.insert(checks.notes.begin(), dependence.begin(), dependence.end());
  return checks;
}

}  // namespace credence
