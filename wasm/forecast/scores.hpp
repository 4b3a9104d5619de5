#pragma once

#include "diagnostics/scores.hpp"

namespace credence::forecast {

struct ForecastScore {
  Index count = 0;
  /// The mean continuous ranked probability score of normals with the forecasts' means and sds.
  double crps = 0;
  double rmse = 0;
  double coverage = 0;

  void fields(auto&& field) {
    field("count", count);
    field("crps", crps);
    field("rmse", rmse);
    field("coverage", coverage);
  }

  /// Makes this the score of both sets of forecasts together.
  void pool(const ForecastScore& other);
};

/// `outcomes` need no log densities.
ForecastScore scoreForecast(const Outcomes& outcomes);

}  // namespace credence::forecast
