#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "forecast/scales.hpp"
#include "forecast/seasons.hpp"

namespace credence::forecast {

/// The first entries of the state. The rest are the weights of the seasons' sines and cosines, which only wander, and
/// fixed coefficients, so the transition is the identity outside this corner.
enum StateIndex : Index {
  kLevel,
  kSlope,
  kSwingPlace,
  kSwingSpeed,
  kWiggleState,
  kMovingStates,
};

/// An outlier is not read at all. Before a break, the level may jump by any amount.
enum class Oddity : std::uint8_t { kNone, kOutlier, kBreak };

/// One sine or cosine.
struct Wave {
  Index season;
  double logHarmonic;
};

/// The states that a model has beyond the moving ones.
struct Basis {
  Seasons seasons;
  /// If so, a sine that is zero at every whole step is left out.
  bool onWholeSteps = false;
  /// The length of the series, if a parabola through its ends is to follow the waves; else zero.
  double parabolaSpan = 0;
  /// For each regressor, the scale of its coefficient's prior.
  std::vector<ScaleIndex> regressorScales;
};

/// All that the filter needs to know about when readings were taken. It does not depend on the scales.
struct Timeline {
  /// `positions` ascend from `start`, where the state is known. `regressors` has a column for each.
  Timeline(const VectorView& positions, double start, const Basis& basis, const MatrixView& regressors = Matrix());

  [[nodiscard]] Index readings() const { return loadings.cols(); }
  [[nodiscard]] Index states() const { return loadings.rows(); }

  std::vector<Wave> waves;
  std::optional<Index> parabolaState;
  Index firstRegressor = 0;
  std::vector<ScaleIndex> regressorScales;
  /// One for each reading.
  std::vector<Oddity> oddities;
  /// How each reading (a column) sees the state. Rows of zeros pad it to whole SIMD blocks.
  Matrix loadings;
  /// The different gaps between readings, and which one precedes each reading.
  std::vector<double> gaps;
  std::vector<std::size_t> gapBefore;
};

}  // namespace credence::forecast
