#pragma once

#include "inference/chains.hpp"

namespace credence {

/// Weighted draws from one of two densities, with the log of the first over the second at each.
struct BridgeEnd {
  Vector logRatios;
  Vector weights;
};

/// The log of the ratio of two densities' normalising constants, by Meng and Wong's (1996) optimal bridge.
double bridgeLogRatio(const BridgeEnd& first, const BridgeEnd& second);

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
  BridgeEnd posterior_;
  Index blocks_ = 0;
  Evidence evidence_;
};

}  // namespace credence
