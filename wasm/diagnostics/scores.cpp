#include "diagnostics/scores.hpp"

#include <limits>

#include "core/messages.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

/// The most probable level, as `observed` would give it.
double bestGuess(const ScoreInput& input, Index row) {
  if (input.probabilities.empty()) return input.outcomes.mean[row] > 0.5 ? 1 : 0;
  Index best = 0;
  for (Index k = 1; k < input.scores.size(); ++k) {
    if (input.probabilities[k][row] > input.probabilities[best][row]) best = k;
  }
  return input.scores[best];
}

}  // namespace

Score scoreOutcomes(const ScoreInput& input) {
  const Outcomes& outcomes = input.outcomes;
  Score score;
  double correct = 0;
  double total = 0;
  bool hasDistances = input.support != "unordered";
  for (Index row = 0; row < outcomes.observed.size(); ++row) {
    if (!outcomes.isKnown(row)) continue;
    const double y = outcomes.observed[row];
    const double weight = outcomes.weight.size() > 0 ? outcomes.weight[row] : 1;
    const double count = input.hasFrequencies ? weight : 1;
    total += weight;
    score.rows += count;
    score.rmse += weight * square(y - outcomes.mean[row]);
    score.meanLogDensity += weight * outcomes.logDensity[row];
    if (outcomes.lower[row] <= y && y <= outcomes.upper[row]) score.coverage += weight;
    if (bestGuess(input, row) == y) correct += count;
    // Leaving censored rows out would keep only the short times, and taking them as observed would shorten the rest.
    if (outcomes.censoring.size() > 0 && outcomes.censoring[row] != 0) hasDistances = false;
  }
  if (score.rows == 0) throw Error("no-rows", "No row has both a response and a prediction to set beside it.");
  score.rmse = std::sqrt(score.rmse / total);
  score.coverage /= total;
  score.meanLogDensity /= total;
  if (!hasDistances) score.rmse = score.coverage = std::numeric_limits<double>::quiet_NaN();
  if (input.support == "binary" || !input.probabilities.empty()) score.correct = correct;
  return score;
}

}  // namespace credence
