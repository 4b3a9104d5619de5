#pragma once

#include "families/distribution_of.hpp"

namespace credence {

inline Shape noiseShape(std::string meaning) {
  return {.name = "sigma", .symbol = "\\sigma", .meaning = std::move(meaning), .isNoise = true};
}

/// What gaussian and lognormal share: a first statistic that is N(η, σ²).
template <class T>
struct NormalFormulas {
  static constexpr int kShapes = 1;

  explicit NormalFormulas(const std::array<T, 1>& logs) : logSigma(logs[0]), inverseSigma(simd::exp(-logs[0])) {}

  [[nodiscard]] T logDensity(const StatisticPairs& y, const T& eta) const {
    const T score = (y[0] - eta) * inverseSigma;
    return -0.5 * (score * score) - logSigma;
  }

  [[nodiscard]] T logTail(const StatisticPairs& y, const T& eta, Side side) const {
    return simd::logNormalCdf(static_cast<double>(side) * ((eta - y[0]) * inverseSigma));
  }

  T logSigma;
  T inverseSigma;
};

}  // namespace credence
