#pragma once

#include <optional>

#include "inference/mirrored.hpp"
#include "inference/noise.hpp"

namespace credence {

/// `mean + spread × N(0, I)`, with `spread` upper triangular.
struct Normal {
  Vector mean;
  Matrix spread;

  [[nodiscard]] double logDeterminant() const { return spread.diagonal().array().abs().log().sum(); }
};

/// `centre + basis × v`, where the v are independent normals given σ. With a spectrum of zeros they are standard, and
/// this is one normal distribution.
struct NormalMixture {
  Vector centre;
  Matrix basis;
  Spectrum spectrum;
  NoiseGrid noise;

  static NormalMixture of(const Normal& normal);

  void fields(auto&& field) {
    field("centre", centre);
    field("basis", basis);
    field("spectrum", spectrum);
    field("noise", noise);
  }
};

/// Either a sample or a mixture.
struct Posterior {
  std::optional<Sample> sample;
  /// What an importance sample was made from. Only this crosses to JavaScript, since it is half the size.
  std::optional<MirroredSample> mirrored;
  std::optional<NormalMixture> mixture;

  void fields(auto&& field) {
    field("mirrored", mirrored);
    field("mixture", mixture);
    if (!mirrored) field("sample", sample);
  }

  void afterReading() {
    if (mirrored) sample = mirrored->weigh().sample;
  }
};

}  // namespace credence
