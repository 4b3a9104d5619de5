#pragma once

#include <functional>

#include "inference/row_blocks.hpp"
#include "kernels/mixture.hpp"
#include "regression/prepare.hpp"

namespace credence {

/// One row's posterior as weighted points: a sample's draws, or quadrature nodes under Laplace's normal.
struct RowPoints {
  VectorView eta;
  VectorView logScales;
  VectorView weights;
  /// The normal distribution of η, when these are nodes.
  double etaMean = 0;
  double etaSd = 0;
};

/// Turns a posterior of the parameters into one of each row's linear predictor.
class RowPosterior {
 public:
  explicit RowPosterior(const FitState& state);

  /// Whether η and the observation are both mixtures of normals, as in the exact Gaussian model.
  [[nodiscard]] bool isNormalMixture() const { return isNormalMixture_; }
  /// The noise of each component of such a mixture.
  [[nodiscard]] const NoiseGrid& noise() const { return noise_; }
  [[nodiscard]] const Spectrum& spectrum() const { return state_.posterior.mixture.value().spectrum; }
  /// A row's columns along the singular vectors of that spectrum.
  [[nodiscard]] Vector loadingsOf(const Observations& data, Index row) const;
  [[nodiscard]] double costPerRow() const;

  void forEachMixture(const Observations& data, RowRange range,
                      const std::function<void(Index row, const Mixture& eta)>& visit) const;
  void forEachPoints(const Observations& data, RowRange range,
                     const std::function<void(Index row, const RowPoints& points)>& visit) const;

 private:
  void forEachSample(const Sample& sample, const Observations& data, RowRange range,
                     const std::function<void(Index, const RowPoints&)>& visit) const;
  void forEachNormal(const NormalMixture& normal, const Observations& data, RowRange range,
                     const std::function<void(Index, const RowPoints&)>& visit) const;

  const FitState& state_;
  Index coefficients_;
  bool isNormalMixture_ = false;
  NoiseGrid noise_;
  Components components_;
};

}  // namespace credence
