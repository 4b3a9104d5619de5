#include "forecast/components.hpp"

namespace credence::forecast {
namespace {

/// Among fewer readings, one can dominate by chance.
constexpr Index kFewestForOutlier = 30;
/// On the model's scale. Below it lies the rounding error of a series without noise.
constexpr double kSmallestOutlier = 0.02;

void noteOutlier(const Vector& values, const Vector& residuals, Notes& notes) {
  Index worst = 0;
  const double largest = residuals.cwiseAbs().maxCoeff(&worst);
  if (values.size() < kFewestForOutlier || largest < kSmallestOutlier) return;
  if (2 * largest * largest <= residuals.squaredNorm()) return;
  notes.push_back({"outlier", "The value " + formatNumber(values[worst], 9) + ", reading " + std::to_string(worst + 1) +
                                  " in time order, lies far from what the others suggest, and it widens the band. If "
                                  "it is a mistake or a one-off, leave it empty."});
}

}  // namespace

Components decompose(const Series& series, const Vector& times, const Weighed& fit, Notes& notes) {
  const Index count = series.value.size();
  const Transform transform(fit.structure.scale, series.value);
  const Timeline timeline = pastTimeline(series, fit.structure, count);
  Vector residuals = transform.toModel(series.value);
  const Matrix states = smoothStates(timeline, fit.mode.logScales, residuals);
  Components parts{times, series.value, Vector(count), Vector(count), {}};
  for (Index t = 0; t < count; ++t) {
    const auto seen = states.col(t).cwiseProduct(timeline.loadings.col(t));
    const double trend =
        seen[kLevel] + seen[kSwingPlace] + (timeline.parabolaState ? seen[*timeline.parabolaState] : 0);
    const double season = seen.segment(kMovingStates, std::ssize(timeline.waves)).sum();
    residuals[t] -= trend + season;
    parts.trend[t] = transform.toUser(trend);
    parts.season[t] = transform.toUser(trend + season) - parts.trend[t];
  }
  parts.remainder = parts.observed - parts.trend - parts.season;
  noteOutlier(series.value, residuals, notes);
  return parts;
}

}  // namespace credence::forecast
