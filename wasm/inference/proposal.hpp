#pragma once

#include <vector>

#include "inference/bend.hpp"
#include "inference/posterior.hpp"
#include "kernels/random.hpp"
#include "models/target.hpp"

namespace credence {

/// A normal distribution or a Student-t.
struct Proposal {
  Normal shape;
  /// 0 for a normal distribution.
  double degrees = 0;
  /// This many of the last coordinates each get their own, heavier tails: the log of a scale has an exponential tail
  /// towards zero.
  Index longTails = 0;
  /// Applied to the standard draws, in order. A draw's mirror image then follows another distribution, so the
  /// proposal is an even mixture of the two.
  std::vector<Bend> bends;

  /// Leaves the log densities to the caller.
  [[nodiscard]] MirroredDraws draw(Index pairs, Random random) const;
  [[nodiscard]] MirroredDraws drawAndEvaluate(const Target& target, Index pairs, Random random) const;
};

Index pairsPerBlock(const Target& target);

}  // namespace credence
