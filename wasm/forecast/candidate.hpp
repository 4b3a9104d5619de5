#pragma once

#include "forecast/climb.hpp"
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

  [[nodiscard]] Vector pack() const;
  static Mode unpack(const Vector& packed);
};

/// One structure, applied to the latest `count` readings of a series.
class Candidate {
 public:
  Candidate(const Series& series, const Structure& structure, Index count);

  /// Climbs from the prior's centre.
  [[nodiscard]] Mode findMode() const;
  /// Climbs from the mode of a similar structure. A log evidence below `worthwhile` is only rough.
  [[nodiscard]] Mode findModeNear(const Structure& similar, const Mode& mode, double worthwhile) const;
  /// Importance samples around the mode, from standard normals: one column each, the log weight above the log scales.
  [[nodiscard]] Matrix sample(const Mode& mode, const Matrix& normals) const;

 private:
  [[nodiscard]] Vector findCycle(const Vector& logScales) const;
  [[nodiscard]] Mode climbFrom(const Vector& start, const Matrix& covariance, double worthwhile) const;
  [[nodiscard]] Matrix guessCovariance() const;

  Structure structure_;
  Transform transform_;
  Vector values_;
  Timeline timeline_;
  Prior prior_;
  double logJacobian_ = 0;
};

/// The timeline of the latest `count` readings, with the seasons that the structure has.
Timeline pastTimeline(const Series& series, const Structure& structure, Index count);
/// The timeline of later positions, with the same states.
Timeline futureTimeline(const Series& series, const Structure& structure, const Vector& positions);

}  // namespace credence::forecast
