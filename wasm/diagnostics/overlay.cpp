#include "diagnostics/overlay.hpp"

#include <algorithm>

#include "design/histogram.hpp"
#include "design/response.hpp"
#include "design/sample.hpp"
#include "diagnostics/censored_check.hpp"
#include "diagnostics/kaplan_meier.hpp"

namespace credence {
namespace {

constexpr Index kBins = 30;

/// The range without the outermost 0.5% on each side, so that one wild value does not flatten the chart.
std::pair<double, double> bulkOf(Vector values) {
  const Index tail = values.size() / 200;
  const double low = nthSmallest(values, tail);
  return {low, nthSmallest(values, values.size() - 1 - tail)};
}

Binning commonBins(const Vector& observed, const Vector& simulated) {
  auto [low, high] = bulkOf(observed);
  const bool isWhole = allWhole(observed) && allWhole(simulated);
  if (simulated.size() > 0) {
    // A wide prior may reach far beyond the data, which should still take up a few bins.
    const double reach = 3 * (isWhole ? high - low + 1 : high - low);
    const auto [simulatedLow, simulatedHigh] = bulkOf(simulated);
    low = std::clamp(simulatedLow, low - reach, low);
    high = std::clamp(simulatedHigh, high, high + reach);
  }
  const Index most = std::clamp<Index>(observed.size() / 4, 10, kBins);
  return Binning::covering(low, high, isWhole && high - low < kBins ? kBins : most, isWhole);
}

Overlay overlayOf(const Vector& x, const Vector& observed, const Matrix& simulated, auto&& heightsOf) {
  Overlay result{x, observed};
  for (Index draw = 0; draw < simulated.cols(); ++draw) result.simulated.push_back(heightsOf(simulated.col(draw)));
  return result;
}

Overlay survivalOverlay(const Responses& rows, const Matrix& simulated) {
  const Vector times = timesOver(rows.y);
  Overlay result = overlayOf(times, kaplanMeier(rows).at(times), simulated, [&](const Vector& y) {
    // A prior can simulate an infinite value, which must still count.
    return kaplanMeier({.y = y.cwiseMin(1e300).cwiseMax(-1e300), .weights = rows.weights}).at(times);
  });
  result.isSurvival = true;
  return result;
}

Overlay levelOverlay(const Recipe& recipe, const Responses& rows, const Matrix& simulated) {
  const Vector& scores = recipe.familyOptions.scores;
  const auto shares = [&](const Vector& y) -> Vector {
    return scores.unaryExpr([&](double score) { return (y.array() == score).select(rows.weights, 0).sum(); }) /
           rows.weights.sum();
  };
  Overlay result = overlayOf(scores, shares(rows.y), simulated, shares);
  result.levels = recipe.responseLevels;
  return result;
}

}  // namespace

Overlay overlay(const Recipe& recipe, const Responses& rows, const Matrix& simulated) {
  if (recipe.isCensored) return survivalOverlay(rows, simulated);
  if (recipe.entry().hasLevels()) return levelOverlay(recipe, rows, simulated);
  const Vector pooled = finiteValues(Eigen::Map<const Vector>(simulated.data(), simulated.size()));
  const Binning bins = commonBins(finiteValues(rows.y), pooled);
  const auto shares = [&](const Vector& y) -> Vector {
    const Vector counts = bins.tally(y, rows.weights);
    return counts.sum() > 0 ? counts / counts.sum() : counts;
  };
  return overlayOf(bins.centres(), shares(rows.y), simulated, shares);
}

Overlay priorOverlay(const PriorOverlayInput& input) {
  const Vector& scores = input.recipe.familyOptions.scores;
  Responses rows = readResponses(input.recipe, input.table);
  for (Index row = 0; row < rows.y.size(); ++row) {
    rows.y[row] = scores.size() > 0 ? scores[static_cast<Index>(rows.y[row])] : rows.y[row] / rows.trials[row];
  }
  if (!input.recipe.hasSamplingWeights()) rows.weights.setOnes(rows.y.size());
  return overlay(input.recipe, rows, input.simulated);
}

}  // namespace credence
