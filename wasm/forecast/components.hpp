#pragma once

#include "forecast/search.hpp"

namespace credence::forecast {

/// The readings taken apart, in the user's units: observed = trend + season + remainder.
struct Components {
  Vector time;
  Vector observed;
  Vector trend;
  Vector season;
  Vector remainder;

  void fields(auto&& field) {
    field("time", time);
    field("observed", observed);
    field("trend", trend);
    field("season", season);
    field("remainder", remainder);
  }
};

/// Under one structure, with its scales at their mode. The swing counts as trend, and the wiggles as remainder.
/// Notes a reading that leaves more unexplained than all the others together.
Components decompose(const Series& series, const Vector& times, const Weighed& fit, Notes& notes);

}  // namespace credence::forecast
