#pragma once

#include <vector>

#include "forecast/scales.hpp"
#include "forecast/transition.hpp"

namespace credence::forecast {

/// The level at the first reading, in squared standard deviations of the series.
constexpr double kStartingLevelVariance = 9;
/// What the level gains at a break, in the same units.
constexpr double kBreakVariance = 4;
/// Added to the noise, so that a series with no noise at all leaves the filter some digits to work with.
constexpr double kLeastNoiseVariance = 1e-11;

/// The numbers of a state-space model on one timeline. The same struct holds a derivative with respect to each.
struct Dynamics {
  double noiseVariance = 0;
  /// Of each state at the first reading, where they are independent.
  Vector startVariance;
  /// What each wave's weight gains in variance over one step; zero for the moving states.
  Vector waveRate;
  /// One for each of the timeline's gaps.
  std::vector<Transition> transitions;

  static Dynamics zero(const Timeline& timeline);
  static Dynamics of(const Timeline& timeline, const Vector& logScales);
};

/// The chain rule: from derivatives with respect to the dynamics to those with respect to the log scales.
Vector toScaleGradient(const Timeline& timeline, const Vector& logScales, const Dynamics& dynamics,
                       const Dynamics& derivatives);

}  // namespace credence::forecast
