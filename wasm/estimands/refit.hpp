#pragma once

#include <limits>
#include <optional>

#include "estimands/new_rows.hpp"
#include "inference/ladder.hpp"

namespace credence {

/// Fits a model again without one row, to find that row's held-out log density. If it fails, it only ends early.
class Refit final : public Job {
 public:
  /// `state` and `evidence` are of the fit to the whole of `model`.
  Refit(const FitState& state, const Evidence& evidence, const Model& model, Index row, double seed);

  [[nodiscard]] Round round() const override { return ladder_ ? ladder_->round() : Round{}; }
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  /// NaN if the refit failed.
  [[nodiscard]] double heldOut() const { return heldOut_; }

 private:
  void advance(auto&& step);
  [[nodiscard]] double heldOutGiven(const Answer& refit) const;

  const FitState& state_;
  const Evidence& evidence_;
  const Model& model_;
  Index row_;
  double seed_;
  Model others_;
  std::optional<Ladder> ladder_;
  double heldOut_ = std::numeric_limits<double>::quiet_NaN();
};

}  // namespace credence
