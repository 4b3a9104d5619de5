#pragma once

#include <optional>

#include "inference/noise.hpp"

namespace credence {

/// `mean + spread × N(0, I)`, with `spread` upper triangular.
struct Normal {
  Vector mean;
  Matrix spread;

  [[nodiscard]] double logDeterminant() const { return spread.diagonal().array().abs().log().sum(); }
};

struct Sample {
  /// A row for each draw.
  Matrix draws;
  /// They add up to 1.
  Vector weights;
  /// Runs of this many draws are independent of each other: mirrored pairs, or stretches of a chain.
  Index groupSize = 1;
  /// For importance sampling alone.
  Vector logDensities;
  Vector logProposals;

  /// The Monte Carlo error of the weighted mean of `values`.
  [[nodiscard]] double meanError(const VectorView& values, double mean) const;

  void fields(auto&& field) {
    field("draws", draws);
    field("weights", weights);
    field("groupSize", groupSize);
    field("logDensities", logDensities);
    field("logProposals", logProposals);
  }
};

/// `centre + basis × v`, where the v are independent normals given σ. With a spectrum of zeros they are standard, and
/// this is one normal distribution.
struct NormalMixture {
  Vector centre;
  Matrix basis;
  Spectrum spectrum;
  NoiseGrid noise;

  static NormalMixture of(const Normal& normal, double logSigma);

  void fields(auto&& field) {
    field("centre", centre);
    field("basis", basis);
    field("spectrum", spectrum);
    field("noise", noise);
  }
};

/// Exactly one of the two is there.
struct Posterior {
  std::optional<Sample> sample;
  std::optional<NormalMixture> mixture;

  void fields(auto&& field) {
    field("sample", sample);
    field("mixture", mixture);
  }
};

}  // namespace credence
