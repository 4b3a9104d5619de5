#pragma once

#include "inference/posterior.hpp"
#include "kernels/random.hpp"
#include "models/target.hpp"

namespace credence {

/// Pairs of draws on opposite sides of a proposal's centre, a row for each pair. Mirroring halves the work of the
/// likelihood and cancels the posterior's skew out of many estimates.
class MirroredDraws {
 public:
  MirroredDraws(Index pairs, Index dimension) : packed_(pairs * (dimension + 3)), pairs_(pairs) {}
  /// From `packed()`, as it comes back from a block.
  MirroredDraws(Vector packed, Index dimension)
      : packed_(std::move(packed)), pairs_(packed_.size() / (dimension + 3)) {}

  [[nodiscard]] Index pairs() const { return pairs_; }
  auto steps() { return table().leftCols(table().cols() - 3); }
  auto logProposals() { return packed_.segment(packed_.size() - 3 * pairs_, pairs_); }
  /// Column 0 is at the centre plus the step, column 1 at the centre minus it.
  auto logDensities() { return table().rightCols(2); }
  Vector packed() && { return std::move(packed_); }

 private:
  Eigen::Map<Matrix> table() { return {packed_.data(), pairs_, packed_.size() / pairs_}; }

  Vector packed_;
  Index pairs_;
};

/// A normal distribution or a Student-t.
struct Proposal {
  Normal shape;
  /// 0 for a normal distribution.
  double degrees = 0;
  /// Gives the last coordinate its own, heavier tails: the log of a scale has an exponential tail towards zero.
  bool hasLongLastTail = false;

  /// Leaves the log densities to the caller.
  [[nodiscard]] MirroredDraws draw(Index pairs, Random random) const;
  [[nodiscard]] MirroredDraws drawAndEvaluate(const Target& target, Index pairs, Random random) const;
};

Index pairsPerBlock(const Target& target);

}  // namespace credence
