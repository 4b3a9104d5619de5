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

Decomposition::Decomposition(const Series& series, const Vector& times, const Weighed& fit)
    : past_(series, fit.structure),
      smoother_(fit.mode.logScales),
      parts_{times, series.value, Vector(times.size()), Vector(times.size()), {}},
      residuals_(times.size()) {}

Round Decomposition::round() const {
  const double all = 3.0 * past_.pieces();
  return {"Taking the series apart", rounds_ < all ? 1 : 0, rounds_ / all, (rounds_ + 1) / all};
}

void Decomposition::absorb(BlockResults /*results*/) {
  const Index pass = rounds_ / past_.pieces();
  const Index piece = rounds_++ % past_.pieces();
  if (pass == 0) smoother_.read(past_.timeline(piece), past_.values(piece));
  if (pass == 1) smoother_.goBack(past_.pieces() - 1 - piece);
  if (pass == 2) takeApart(piece);
}

void Decomposition::takeApart(Index piece) {
  const Matrix states = smoother_.goForward(piece);
  const Timeline& timeline = smoother_.timeline(piece);
  const Vector values = past_.values(piece);
  for (Index t = 0, at = past_.firstOf(piece); t < values.size(); ++t, ++at) {
    const auto seen = states.col(t).cwiseProduct(timeline.loadings.col(t));
    const double trend =
        seen[kLevel] + seen[kSwingPlace] + (timeline.parabolaState ? seen[*timeline.parabolaState] : 0);
    const double season = seen.segment(kMovingStates, std::ssize(timeline.waves)).sum();
    residuals_[at] = values[t] - (trend + season);
    parts_.trend[at] = past_.transform().toUser(trend);
    parts_.season[at] = past_.transform().toUser(trend + season) - parts_.trend[at];
  }
}

Components Decomposition::result(Notes& notes) const {
  Components parts = parts_;
  parts.remainder = parts.observed - parts.trend - parts.season;
  noteOutlier(parts.observed, residuals_, notes);
  return parts;
}

}  // namespace credence::forecast
