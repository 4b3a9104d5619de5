#include "diagnostics/scores.hpp"

#include "core/messages.hpp"
#include "kernels/special.hpp"

namespace credence {

Score scoreOutcomes(const ScoreInput& input) {
  const Outcomes& outcomes = input.outcomes;
  Score score;
  Index correct = 0;
  for (Index row = 0; row < outcomes.observed.size(); ++row) {
    if (!outcomes.isKnown(row)) continue;
    const double y = outcomes.observed[row];
    ++score.rows;
    score.rmse += square(y - outcomes.mean[row]);
    score.meanLogDensity += outcomes.logDensity[row];
    if (outcomes.lower[row] <= y && y <= outcomes.upper[row]) ++score.coverage;
    if ((outcomes.mean[row] > 0.5) == (y == 1)) ++correct;
  }
  if (score.rows == 0) throw Error("no-rows", "No row has both a response and a prediction to set beside it.");
  const auto rows = static_cast<double>(score.rows);
  score.rmse = std::sqrt(score.rmse / rows);
  score.coverage /= rows;
  score.meanLogDensity /= rows;
  if (input.family == "bernoulli") score.correct = correct;
  return score;
}

}  // namespace credence
