#include "diagnostics/overlay.hpp"

#include <algorithm>

#include "design/histogram.hpp"
#include "design/sample.hpp"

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

Vector shares(const Binning& bins, const VectorView& values) {
  const Vector counts = bins.tally(values);
  return counts / std::max(counts.sum(), 1.0);
}

}  // namespace

Overlay overlay(const Vector& observed, const Matrix& simulated) {
  const Vector pooled = finiteValues(Eigen::Map<const Vector>(simulated.data(), simulated.size()));
  const Binning bins = commonBins(finiteValues(observed), pooled);
  Overlay result{bins.centres(), shares(bins, observed), {}};
  for (Index draw = 0; draw < simulated.cols(); ++draw) result.simulated.push_back(shares(bins, simulated.col(draw)));
  return result;
}

Overlay priorOverlay(const PriorOverlayInput& input) {
  const Design design = learnDesign(input.table, input.response + " ~ 1", input.options).design;
  Vector observed(input.rows.size());
  for (Index i = 0; i < observed.size(); ++i) {
    const Index at = std::ranges::lower_bound(design.rows, static_cast<Index>(input.rows[i])) - design.rows.begin();
    observed[i] = design.responses.y[at] / design.responses.trials[at];
  }
  return overlay(observed, input.simulated);
}

}  // namespace credence
