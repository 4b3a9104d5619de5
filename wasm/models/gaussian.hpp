#pragma once

#include "kernels/special.hpp"
#include "models/family_of.hpp"

namespace credence {

/// y ~ N(η, σ²).
class Gaussian {
  using Pair = simd::Pair;

 public:
  static constexpr Link kLink = Link::identity;
  static constexpr const char* kScaleName = "sigma";

  explicit Gaussian(Pair logSigma) : logSigma_(logSigma), precision_(simd::exp(-2 * logSigma)) {}

  static double constant(double /*y*/, double /*trials*/) { return -0.5 * kLogTwoPi; }

  [[nodiscard, gnu::always_inline]] PairTerms kernel(Pair y, Pair /*trials*/, Pair eta) const {
    const Pair slope = (y - eta) * precision_;
    const Pair squaredScore = (y - eta) * slope;
    return {.value = -0.5 * squaredScore - logSigma_,
            .slope = slope,
            .curvature = precision_,
            .scaleSlope = squaredScore - 1,
            .scaleCurvature = 2 * squaredScore,
            .cross = 2 * slope};
  }

  static Pair mean(Pair eta) { return eta; }
  [[nodiscard]] Pair variance(Pair /*mean*/) const { return 1 / precision_; }

  double simulate(double mean, double /*trials*/, Random& random) const {
    return mean + random.normal() / std::sqrt(precision_[0]);
  }

 private:
  Pair logSigma_;
  Pair precision_;
};

}  // namespace credence
