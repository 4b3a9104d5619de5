#include "forecast/dynamics.hpp"

#include <cmath>
#include <numbers>

namespace credence::forecast {
namespace {

/// The scales of the moving states, out of their logarithms.
struct Rates {
  explicit Rates(const Vector& logScales)
      : wander(std::exp(2 * logScales[kWander])),
        bend(std::exp(2 * logScales[kBend])),
        wiggle(std::exp(2 * logScales[kWiggle])),
        forgetting(std::exp(-logScales[kWiggleTime])),
        swing(std::exp(2 * logScales[kSwing])),
        frequency(std::exp(logScales[kSwingFrequency])),
        damping(std::exp(logScales[kSwingDamping])) {}

  double wander, bend, wiggle, forgetting, swing, frequency, damping;
};

/// exp(-a t) cos(w t) and exp(-a t) sin(w t) / w, with damping a and w² = frequency² - a², which may be negative.
struct Oscillation {
  Oscillation(const Rates& rates, double gap) {
    const double squared = (rates.frequency - rates.damping) * (rates.frequency + rates.damping);
    const double root = std::sqrt(std::abs(squared));
    const double phase = squared * gap * gap;
    if (std::abs(phase) < 1e-4) {
      const double fade = std::exp(-rates.damping * gap);
      cosine = fade * (1 - phase / 2 + phase * phase / 24);
      sine = fade * gap * (1 - phase / 6 + phase * phase / 120);
      sineBySquared = fade * gap * gap * gap * (phase / 60 - 1.0 / 6);
      return;
    }
    if (squared > 0) {
      const double fade = std::exp(-rates.damping * gap);
      cosine = fade * std::cos(root * gap);
      sine = fade * std::sin(root * gap) / root;
    } else {
      const double slow = std::exp(-rates.frequency * rates.frequency / (rates.damping + root) * gap);
      const double fast = std::exp(-(rates.damping + root) * gap);
      cosine = (slow + fast) / 2;
      sine = (slow - fast) / (2 * root);
    }
    sineBySquared = (gap * cosine - sine) / (2 * squared);
  }

  double cosine = 0;
  double sine = 0;
  /// The derivative of `sine` with respect to w².
  double sineBySquared = 0;
};

/// The swing's speed is measured in units of its frequency, so both of its states have the same variance. A stationary
/// part gains exactly the variance that its motion takes away.
Transition transitionOver(double gap, const Rates& rates) {
  const Oscillation wave(rates, gap);
  const double place = wave.cosine + rates.damping * wave.sine;
  const double speed = wave.cosine - rates.damping * wave.sine;
  const double cross = rates.frequency * wave.sine;
  const double kept = std::exp(-rates.forgetting * gap);
  return {.motion = {gap, 0, place, cross, -cross, speed, kept},
          .shock = {.level = gap * (rates.wander + rates.bend * gap * gap / 3),
                    .levelSlope = rates.bend * gap * gap / 2,
                    .slope = rates.bend * gap,
                    .place = rates.swing * (1 - place * place - cross * cross),
                    .placeSpeed = rates.swing * cross * (place - speed),
                    .speed = rates.swing * (1 - speed * speed - cross * cross),
                    .wiggle = rates.wiggle * (1 - kept * kept)}};
}

void addSwingGradient(double gap, const Rates& rates, const Transition& at, const Transition& by, Vector& gradient) {
  const double place = at.motion.placeFromPlace;
  const double speed = at.motion.speedFromSpeed;
  const double cross = at.motion.placeFromSpeed;
  gradient[kSwing] += 2 * (by.shock.place * at.shock.place + by.shock.placeSpeed * at.shock.placeSpeed +
                           by.shock.speed * at.shock.speed);
  const double byPlace =
      by.motion.placeFromPlace + rates.swing * (cross * by.shock.placeSpeed - 2 * place * by.shock.place);
  const double bySpeed =
      by.motion.speedFromSpeed - rates.swing * (cross * by.shock.placeSpeed + 2 * speed * by.shock.speed);
  const double byCross =
      by.motion.placeFromSpeed - by.motion.speedFromPlace +
      rates.swing * ((place - speed) * by.shock.placeSpeed - 2 * cross * (by.shock.place + by.shock.speed));

  const Oscillation wave(rates, gap);
  const double byCosine = byPlace + bySpeed;
  const double bySine = rates.damping * (byPlace - bySpeed) + rates.frequency * byCross;
  const double bySquared = bySine * wave.sineBySquared - byCosine * gap * wave.sine / 2;
  const double byFade = byCosine * wave.cosine + bySine * wave.sine;
  gradient[kSwingFrequency] += byCross * cross + 2 * rates.frequency * rates.frequency * bySquared;
  gradient[kSwingDamping] +=
      rates.damping * ((byPlace - bySpeed) * wave.sine - gap * byFade - 2 * rates.damping * bySquared);
}

double octaves(const Wave& wave) { return wave.logHarmonic / std::numbers::ln2; }

}  // namespace

Dynamics Dynamics::zero(const Timeline& timeline) {
  return {0, Vector::Zero(timeline.states()), Vector::Zero(timeline.states()),
          std::vector<Transition>(timeline.gaps.size())};
}

Dynamics Dynamics::of(const Timeline& timeline, const Vector& logScales) {
  const Rates rates(logScales);
  Dynamics dynamics = zero(timeline);
  dynamics.noiseVariance = kLeastNoiseVariance + std::exp(2 * logScales[kNoise]);
  dynamics.startVariance.head(kMovingStates) << kStartingLevelVariance, std::exp(2 * logScales[kDrift]), rates.swing,
      rates.swing, rates.wiggle;
  if (timeline.parabolaState) dynamics.startVariance[*timeline.parabolaState] = std::exp(2 * logScales[kAcceleration]);
  for (Index state = timeline.firstRegressor; const ScaleIndex scale : timeline.regressorScales) {
    dynamics.startVariance[state++] = std::exp(2 * logScales[scale]);
  }
  for (Index state = kMovingStates; const Wave& wave : timeline.waves) {
    const auto variance = [&](SeasonScaleIndex size, SeasonScaleIndex fall) {
      return std::exp(
          2 * (logScales[seasonScale(wave.season, size)] - octaves(wave) * logScales[seasonScale(wave.season, fall)]));
    };
    dynamics.startVariance[state] = variance(kAmplitude, kAmplitudeFall);
    dynamics.waveRate[state++] = variance(kSeasonWander, kSeasonWanderFall);
  }
  for (std::size_t i = 0; i < timeline.gaps.size(); ++i) {
    dynamics.transitions[i] = transitionOver(timeline.gaps[i], rates);
  }
  return dynamics;
}

Vector toScaleGradient(const Timeline& timeline, const Vector& logScales, const Dynamics& dynamics,
                       const Dynamics& derivatives) {
  const Rates rates(logScales);
  const Vector byStart = 2 * derivatives.startVariance.cwiseProduct(dynamics.startVariance);
  const Vector byRate = 2 * derivatives.waveRate.cwiseProduct(dynamics.waveRate);
  Vector gradient = Vector::Zero(logScales.size());
  gradient[kNoise] = 2 * derivatives.noiseVariance * std::exp(2 * logScales[kNoise]);
  gradient[kDrift] = byStart[kSlope];
  if (timeline.parabolaState) gradient[kAcceleration] = byStart[*timeline.parabolaState];
  gradient[kSwing] = byStart[kSwingPlace] + byStart[kSwingSpeed];
  gradient[kWiggle] = byStart[kWiggleState];
  for (Index state = timeline.firstRegressor; const ScaleIndex scale : timeline.regressorScales) {
    gradient[scale] += byStart[state++];
  }
  for (Index state = kMovingStates; const Wave& wave : timeline.waves) {
    gradient[seasonScale(wave.season, kAmplitude)] += byStart[state];
    gradient[seasonScale(wave.season, kAmplitudeFall)] -= octaves(wave) * byStart[state];
    gradient[seasonScale(wave.season, kSeasonWander)] += byRate[state];
    gradient[seasonScale(wave.season, kSeasonWanderFall)] -= octaves(wave) * byRate[state];
    ++state;
  }
  for (std::size_t i = 0; i < timeline.gaps.size(); ++i) {
    const double gap = timeline.gaps[i];
    const Transition& at = dynamics.transitions[i];
    const Transition& by = derivatives.transitions[i];
    gradient[kWander] += 2 * rates.wander * gap * by.shock.level;
    gradient[kBend] +=
        2 * rates.bend * gap * (by.shock.level * gap * gap / 3 + by.shock.levelSlope * gap / 2 + by.shock.slope);
    gradient[kWiggle] += 2 * by.shock.wiggle * at.shock.wiggle;
    const double byKept = by.motion.wiggle - 2 * rates.wiggle * at.motion.wiggle * by.shock.wiggle;
    gradient[kWiggleTime] += byKept * at.motion.wiggle * rates.forgetting * gap;
    addSwingGradient(gap, rates, at, by, gradient);
  }
  return gradient;
}

}  // namespace credence::forecast
