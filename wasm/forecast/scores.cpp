#include "forecast/scores.hpp"

#include <cmath>
#include <numbers>

#include "kernels/special.hpp"

namespace credence::forecast {
namespace {

double normalCrps(double error, double sd) {
  if (sd == 0) return std::abs(error);
  const double z = error / sd;
  return sd * (z * (2 * normalCdf(z) - 1) + 2 * normalPdf(z) - std::numbers::inv_sqrtpi);
}

}  // namespace

void ForecastScore::pool(const ForecastScore& other) {
  count += other.count;
  const double share = static_cast<double>(other.count) / count;
  crps += share * (other.crps - crps);
  coverage += share * (other.coverage - coverage);
  rmse = std::sqrt((1 - share) * square(rmse) + share * square(other.rmse));
}

ForecastScore scoreForecast(const Outcomes& outcomes) {
  ScoreInput input{.support = "real", .outcomes = outcomes};
  input.outcomes.logDensity.setZero(outcomes.observed.size());
  const Score score = scoreOutcomes(input);
  double crps = 0;
  for (Index row = 0; row < outcomes.observed.size(); ++row) {
    if (outcomes.isKnown(row)) crps += normalCrps(outcomes.observed[row] - outcomes.mean[row], outcomes.sd[row]);
  }
  return {static_cast<Index>(score.rows), crps / score.rows, score.rmse, score.coverage};
}

}  // namespace credence::forecast
