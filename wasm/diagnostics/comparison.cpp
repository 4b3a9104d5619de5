#include "diagnostics/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "diagnostics/row_total.hpp"

namespace credence {

std::vector<Standing> compareModels(const ComparisonInput& input) {
  // Below this difference in elpd, its standard error is itself unreliable and the models predict alike.
  constexpr double kSmallDifference = 4;
  const auto total = [&](const Vector& rows) { return totalOf(rows, input.weights, input.areSampled); };
  const Vector& best =
      *std::ranges::max_element(input.pointwise, {}, [&](const Vector& rows) { return total(rows).value; });
  const Vector odds =
      (input.evidence.array() - input.evidence.maxCoeff()).unaryExpr([](double v) { return std::exp(v); });
  std::vector<Standing> standings;
  for (const Vector& pointwise : input.pointwise) {
    const auto [difference, se] = total(pointwise - best);
    const double probability = odds[std::ssize(standings)] / odds.sum();
    Notes notes;
    if (&pointwise != &best && -difference < std::max(kSmallDifference, 2 * se)) {
      notes.push_back({"too-close", "These data cannot tell whether this model predicts worse than the best one."});
    }
    standings.push_back({difference, se, probability, notes});
  }
  return standings;
}

}  // namespace credence
