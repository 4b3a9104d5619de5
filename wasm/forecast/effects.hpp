#pragma once

#include <string>
#include <vector>

#include "forecast/filter.hpp"
#include "forecast/series.hpp"
#include "kernels/mixture.hpp"

namespace credence::forecast {

/// What one unit of a regressor adds, in the user's units, at the series' last level without its season.
struct Effect {
  std::string name;
  double mean = 0;
  double sd = 0;
  double median = 0;
  double lower = 0;
  double upper = 0;
  double probabilityPositive = 0;

  void fields(auto&& field) {
    field("name", name);
    field("mean", mean);
    field("sd", sd);
    field("median", median);
    field("lower", lower);
    field("upper", upper);
    field("probabilityPositive", probabilityPositive);
  }
};

/// The effect of each regressor under one draw of the scales, whose filter has read `past` to its end.
std::vector<Moments> effectsUnder(const Filter& filter, const Timeline& past, const Series& series,
                                  const Transform& transform);

Effect summariseEffect(const std::string& name, const Mixture& draws, double level);

}  // namespace credence::forecast
