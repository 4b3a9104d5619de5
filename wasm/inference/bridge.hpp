#pragma once

#include "inference/chains.hpp"

namespace credence {

/// The log of the ratio of two densities' normalising constants, by Meng and Wong's (1996) optimal bridge.
/// It takes the log of the first density over the second at draws from each.
struct Bridge {
  Bridge(const Vector& atFirst, const Vector& atSecond);

  double logRatio;
  /// The terms whose two sums the bridge balances. The more they vary, the less the densities overlap.
  Vector firstTerms;
  Vector secondTerms;

  /// Frühwirth-Schnatter's (2004) standard error, given the effective number of terms on each side.
  [[nodiscard]] double error(double firstCount, double secondCount) const;
};

/// The evidence from finished chains. The first half of each shapes a normal distribution, and the bridge joins draws
/// from that to the second half.
class BridgeSampler final : public Job {
 public:
  BridgeSampler(const Target& target, const Chains& chains, double seed);

  [[nodiscard]] Round round() const override { return {"Estimating the evidence", blocks_}; }
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }

 private:
  const Target& target_;
  double seed_;
  Proposal proposal_;
  Vector chainLogRatios_;
  Vector proposalLogRatios_;
  Index blocks_ = 0;
  Evidence evidence_;
};

}  // namespace credence
