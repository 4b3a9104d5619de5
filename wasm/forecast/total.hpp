#pragma once

#include <vector>

#include "forecast/predictive.hpp"

namespace credence::forecast {

/// One series' forecast at the times of a total, and its standardised one-step errors in the past.
struct Summand {
  Vector mean;
  Vector sd;
  Vector pastTime;
  Vector errors;

  void fields(auto&& field) {
    field("mean", mean);
    field("sd", sd);
    field("pastTime", pastTime);
    field("errors", errors);
  }
};

struct TotalRequest {
  std::vector<Summand> series;
  double level = 0.95;
  bool isNonNegative = false;

  void fields(auto&& field) {
    field("series", series);
    field("level", level);
    field("isNonNegative", isNonNegative);
  }
};

/// The means add up. The variances add up too, times a factor for how far the series' past errors moved together.
Bands forecastTotal(const TotalRequest& request);

}  // namespace credence::forecast
