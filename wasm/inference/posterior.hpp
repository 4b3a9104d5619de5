#pragma once

#include <optional>

#include "core/linear_algebra.hpp"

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

/// A density of log σ on an even grid; or a single point, where σ is known or there is none.
struct NoiseGrid {
  Vector logSigmas = Vector::Zero(1);
  Vector weights = Vector::Ones(1);

  [[nodiscard]] double logSigmaQuantile(double probability) const;
  /// Fewer points that give a smooth function the same expectation.
  [[nodiscard]] NoiseGrid coarsened() const;

  void fields(auto&& field) {
    field("logSigmas", logSigmas);
    field("weights", weights);
  }
};

/// Independent normals: a column for each point of a NoiseGrid.
struct Components {
  Matrix means;
  Matrix variances;
};

/// `centre + basis × v`. Given σ, the v are independent normals with mean s c / (s² + σ²) and variance σ² / (s² + σ²),
/// for s in `singular` and c in `projected`. With both zero this is one normal distribution.
struct NormalMixture {
  Vector centre;
  Matrix basis;
  Vector singular;
  Vector projected;
  NoiseGrid noise;

  static NormalMixture of(const Normal& normal, double logSigma);
  [[nodiscard]] Components componentsAt(const VectorView& logSigmas) const;

  void fields(auto&& field) {
    field("centre", centre);
    field("basis", basis);
    field("singular", singular);
    field("projected", projected);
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
