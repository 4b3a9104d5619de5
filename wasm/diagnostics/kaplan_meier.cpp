#include "diagnostics/kaplan_meier.hpp"

#include <algorithm>
#include <cstdint>

#include "diagnostics/runs.hpp"

namespace credence {
namespace {

Vector productLimit(const Vector& events, const Vector& leaving) {
  Vector survival(events.size());
  double later = 0;
  for (Index k = events.size() - 1; k >= 0; --k) {
    later += leaving[k];
    survival[k] = events[k] > 0 ? later / (later + events[k]) : 1;
    later += events[k];
  }
  for (Index k = 1; k < survival.size(); ++k) survival[k] *= survival[k - 1];
  return survival;
}

/// Shares out each left-censored row among the times up to its own, as the estimate does its mass.
Vector earlierEvents(const Vector& survival, const Vector& leftCensored) {
  Vector events(survival.size());
  double claims = 0;
  for (Index k = survival.size() - 1; k >= 0; --k) {
    if (leftCensored[k] > 0) claims += leftCensored[k] / (1 - survival[k]);
    events[k] = claims * ((k > 0 ? survival[k - 1] : 1) - survival[k]);
  }
  return events;
}

}  // namespace

double KaplanMeier::at(double time) const {
  const Index passed = std::upper_bound(times.begin(), times.end(), time) - times.begin();
  return passed == 0 ? 1 : survival[passed - 1];
}

Vector KaplanMeier::at(const Vector& grid) const {
  return grid.unaryExpr([&](double time) { return at(time); });
}

KaplanMeier KaplanMeier::thinned(Index most) const {
  if (times.size() <= most) return *this;
  KaplanMeier kept{Vector(most), Vector(most), Vector(most)};
  for (Index k = 0, first = 0; k < most; ++k) {
    const auto end = static_cast<Index>(static_cast<std::int64_t>(k + 1) * times.size() / most);
    kept.times[k] = times[end - 1];
    kept.survival[k] = survival[end - 1];
    kept.censored[k] = censored.segment(first, end - first).sum();
    first = end;
  }
  return kept;
}

KaplanMeier kaplanMeier(const Responses& rows) {
  constexpr int kMostRounds = 300;
  const Runs runs(rows.y);
  const auto weightOn = [&](double side) {
    Vector weights(rows.y.size());
    for (Index row = 0; row < weights.size(); ++row)
      weights[row] = rows.censoringOf(row) == side ? rows.weightOf(row) : 0;
    return runs.sums(weights);
  };
  const Vector events = weightOn(0);
  const Vector right = weightOn(1);
  const Vector left = weightOn(-1);
  Vector survival = productLimit(events + left, right);
  for (int round = 0; round < kMostRounds && left.sum() > 0; ++round) {
    const Vector before = survival;
    survival = productLimit(events + earlierEvents(before, left), right);
    if ((survival - before).cwiseAbs().maxCoeff() < 1e-6) break;
  }
  return {Eigen::Map<const Vector>(runs.levels().data(), runs.count()), survival, left + right};
}

}  // namespace credence
