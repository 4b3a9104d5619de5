#pragma once

#include "core/linear_algebra.hpp"

/// Diagnostics for Markov chains: Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021).
/// Draws come one chain after another, and each chain is split in two.
namespace credence {

/// By Geyer's initial monotone sequence.
double effectiveSampleSize(const VectorView& draws, Index chains);

/// Betancourt's (2016) E-BFMI of one chain: how far its energy moves in an iteration, against how far it has to range.
double energyMixing(const VectorView& energies);

struct Convergence {
  /// The larger of the rank-normalised and the folded split R-hat.
  double rhat;
  /// The smaller of the effective sample sizes of the draws and of their ranks.
  double ess;
  double mcse;
  /// The smaller of the effective sample sizes of the 5% and 95% quantiles.
  double tailEss;
};

class ConvergenceCheck {
 public:
  ConvergenceCheck(Index draws, Index chains);

  [[nodiscard]] Convergence of(const VectorView& draws) const;

 private:
  Index chains_;
  /// The normal score of each rank.
  Vector scores_;
};

}  // namespace credence
