#pragma once

#include "forecast/climb.hpp"
#include "forecast/evaluations.hpp"
#include "forecast/prior.hpp"
#include "forecast/series.hpp"
#include "forecast/smoother.hpp"

namespace credence::forecast {

/// The most probable scales of a structure, and a normal approximation around them in the prior's coordinates.
struct Mode {
  /// Laplace's approximation, for the values in the user's units.
  double logEvidence = 0;
  Vector logScales;
  Vector point;
  /// The lower Cholesky factor of the curvature.
  Matrix factor;

  void members(auto& each) { each(logEvidence, logScales, point, factor); }
};

/// One structure, applied to the latest `count` readings of a series.
class Candidate {
 public:
  Candidate(const Series& series, const Structure& structure, Index count);

  /// Climbs from the prior's centre.
  [[nodiscard]] Mode findMode(Evaluations& evaluations) const;
  /// Climbs from the mode of a similar structure. A log evidence below `worthwhile` is only rough.
  [[nodiscard]] Mode findModeNear(const Structure& similar, const Mode& mode, double worthwhile,
                                  Evaluations& evaluations) const;
  /// Importance samples around the mode, from standard normals: one column each, the log weight above the log scales.
  [[nodiscard]] Matrix sample(const Mode& mode, const Matrix& normals) const;
  /// How many times a block can afford to work out the density and its gradient.
  [[nodiscard]] Index evaluationsPerBlock() const;

 private:
  [[nodiscard]] Vector findCycle(const Vector& logScales, Evaluations& evaluations) const;
  [[nodiscard]] Mode climbFrom(const Vector& start, const Matrix& covariance, double worthwhile,
                               Evaluations& evaluations) const;
  [[nodiscard]] Matrix guessCovariance() const;

  Structure structure_;
  Transform transform_;
  Vector values_;
  Timeline timeline_;
  Prior prior_;
  double logJacobian_ = 0;
};

/// The timeline of `count` readings from the `first`, whose state is known at the position `start`.
Timeline timelineOf(const Series& series, const Basis& basis, Index first, Index count, double start);
/// The timeline of the latest `count` readings, with the seasons that the structure has.
Timeline pastTimeline(const Series& series, const Structure& structure, Index count);
Basis basisOf(const Series& series, const Structure& structure);

/// What a block may do, in readings times the square of the states. It takes about 30 ms.
inline constexpr double kBlockWork = 1e8;
/// What a reading costs beyond the square of the states, and what each different gap between readings does.
inline constexpr double kReadingWork = 200;
inline constexpr double kGapWork = 2000;

}  // namespace credence::forecast
