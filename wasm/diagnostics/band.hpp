#pragma once

#include "core/linear_algebra.hpp"
#include "design/sample.hpp"
#include "kernels/special.hpp"

namespace credence {

struct Band {
  Vector mean;
  Vector lower;
  Vector upper;

  void fields(auto&& field) {
    field("mean", mean);
    field("lower", lower);
    field("upper", upper);
  }
};

/// Where 95% of some shares lie, from a column of them for each data set. The sets are too few for quantiles.
inline Band bandOfShares(const Matrix& shares) {
  Band band{Vector(shares.rows()), Vector(shares.rows()), Vector(shares.rows())};
  for (Index k = 0; k < shares.rows(); ++k) {
    const double mean = band.mean[k] = shares.row(k).mean();
    const double margin = normalQuantile(0.975) * spreadAbout(shares.row(k), mean);
    band.lower[k] = std::max(mean - margin, 0.0);
    band.upper[k] = std::min(mean + margin, 1.0);
  }
  return band;
}

}  // namespace credence
