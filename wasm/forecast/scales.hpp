#pragma once

#include "core/linear_algebra.hpp"

namespace credence::forecast {

/// Where each of the model's scales sits in a vector of their logarithms. A part that a structure lacks has a size of
/// minus infinity. Times are in steps, and sizes are standard deviations on the model's scale.
enum ScaleIndex : Index {
  kNoise,
  /// The level's random walk, over one step.
  kWander,
  /// The slope at the first reading.
  kDrift,
  /// The slope's random walk, over one step.
  kBend,
  /// A steady change of slope, over the whole series.
  kAcceleration,
  /// An AR(1) process and the time in which it forgets.
  kWiggle,
  kWiggleTime,
  /// A damped oscillator, the AR(2) of continuous time: a cycle when lightly damped, else a slope that fades.
  kSwing,
  kSwingFrequency,
  kSwingDamping,
  /// The regressors' coefficients, and how far each holiday's differs from the one that they share.
  kEffect,
  kHolidayEffect,
  kFirstSeason,
};

/// Offsets within one season's scales.
enum SeasonScaleIndex : Index {
  /// The first harmonic at the first reading.
  kAmplitude,
  /// Its random walk over one step.
  kSeasonWander,
  /// How many times smaller each is for the second harmonic; it falls as much again with every doubling.
  kAmplitudeFall,
  kSeasonWanderFall,
  kScalesPerSeason,
};

constexpr Index seasonScale(Index season, SeasonScaleIndex which) {
  return kFirstSeason + season * kScalesPerSeason + which;
}

constexpr Index scaleCount(Index seasons) { return kFirstSeason + seasons * kScalesPerSeason; }

}  // namespace credence::forecast
