#pragma once

#include "families/distribution_of.hpp"

namespace credence {

/// What the families of counts share. Their densities are measured from that of a Poisson count at its own mean, so
/// that nothing large cancels when counts are in the billions.
struct CountFormulas {
  static Statistics statistics(double y, double /*trials*/) { return {y, y > 1 ? std::log(y) : 0}; }

  static double constant(const Statistics& y) {
    return y[0] == 0 ? 0 : -0.5 * (kLogTwoPi + y[1]) - simd::stirlingError(simd::splat(y[0]))[0];
  }
};

}  // namespace credence
