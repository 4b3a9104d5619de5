#include "forecast/components.hpp"

namespace credence::forecast {

Components decompose(const Series& series, const Vector& times, const Weighed& fit) {
  const Index count = series.value.size();
  const Transform transform(fit.structure.scale, series.value);
  const Timeline timeline = pastTimeline(series, fit.structure, count);
  const Matrix states = smoothStates(timeline, fit.mode.logScales, transform.toModel(series.value));
  Components parts{times, series.value, Vector(count), Vector(count), {}};
  for (Index t = 0; t < count; ++t) {
    const auto seen = states.col(t).cwiseProduct(timeline.loadings.col(t));
    const double trend =
        seen[kLevel] + seen[kSwingPlace] + (timeline.parabolaState ? seen[*timeline.parabolaState] : 0);
    const double season = seen.segment(kMovingStates, std::ssize(timeline.waves)).sum();
    parts.trend[t] = transform.toUser(trend);
    parts.season[t] = transform.toUser(trend + season) - parts.trend[t];
  }
  parts.remainder = parts.observed - parts.trend - parts.season;
  return parts;
}

}  // namespace credence::forecast
