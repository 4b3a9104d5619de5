#pragma once

#include <functional>

#include "inference/answer.hpp"
#include "models/model.hpp"

namespace credence {

struct NoiseIntegral {
  NoiseGrid grid;
  double logTotal = 0;
};

/// The linear model with normal noise, which needs no sampling.
class ExactGaussian {
 public:
  explicit ExactGaussian(const Model& model);

  [[nodiscard]] Answer answer(const Reporting& reporting) const;
  [[nodiscard]] const NormalMixture& posterior() const { return posterior_; }
  [[nodiscard]] double logEvidence() const { return evidence_.value; }

  /// For unknown noise: the log of the integral, over log σ, of the joint density of y and log σ times
  /// exp(`logFactor`).
  [[nodiscard]] NoiseIntegral integrate(const std::function<double(double)>& logFactor) const;

 private:
  void solveKnownNoise(const Matrix& factor, double sigma);
  void solveUnknownNoise(const Matrix& factor, double responseSize);
  [[nodiscard]] double logJoint(double logSigma) const;
  [[nodiscard]] double logLikelihood(double residualSquares, double sigma) const;

  double rows_;
  ScalePrior scale_;
  /// The part of y's squared length that no coefficients can explain.
  double unexplained_ = 0;
  double lowestLogSigma_ = 0;
  double highestLogSigma_ = 0;
  bool isPerfectFit_ = false;
  NormalMixture posterior_;
  Evidence evidence_;
};

}  // namespace credence
