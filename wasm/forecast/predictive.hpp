#pragma once

#include <vector>

#include "forecast/transform.hpp"

namespace credence::forecast {

/// The forecasts of one structure: a normal on its scale for each draw of its scales (a column) and time (a row).
struct Members {
  Transform transform;
  /// One for each draw. Over all structures they add up to 1.
  Vector weights;
  Matrix means;
  Matrix sds;
};

/// The distribution of a new reading at each time, in the user's units.
struct Bands {
  Vector mean;
  Vector median;
  Vector sd;
  Vector lower;
  Vector upper;

  void fields(auto&& field) {
    field("mean", mean);
    field("median", median);
    field("sd", sd);
    field("lower", lower);
    field("upper", upper);
  }

  explicit Bands(Index times = 0) : mean(times), median(times), sd(times), lower(times), upper(times) {}
};

/// The moments and quantiles of the mixture of all members. The band is central and holds the share `level`.
Bands mix(const std::vector<Members>& structures, double level, bool isNonNegative = false);

/// How a series of counts varies.
struct CountNoise {
  /// The part of the members' variance that is noise, which they take to be the same at any rate.
  double variance = 0;
  /// The rate at which that is true. A count's noise grows in proportion to its rate.
  double usualRate = 0;
};

/// The same for counts. The members, on the raw scale, give the rate.
Bands mixCounts(const std::vector<Members>& structures, double level, const CountNoise& noise);

/// The variance of the mixture at one time.
double varianceAt(const std::vector<Members>& structures, Index time);

}  // namespace credence::forecast
