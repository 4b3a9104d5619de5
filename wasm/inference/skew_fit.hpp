#pragma once

#include "core/job.hpp"
#include "inference/posterior.hpp"
#include "models/model.hpp"

namespace credence {

/// Widens a normal approximation along the few lines on which the posterior is lopsided.
///
/// A level with no events has a wall on one side and only the prior on the other. Any normal fitted by curvature is far
/// too narrow for that. Such lines show as rows whose linear predictor is very uncertain, and the posterior along each
/// is simply evaluated on a grid.
class SkewFit final : public Job {
 public:
  SkewFit(const Model& model, Normal normal);

  [[nodiscard]] Round round() const override { return {"Preparing to sample", lines_.cols()}; }
  [[nodiscard]] Vector runBlock(Index line) const override;
  void absorb(BlockResults results) override;

  [[nodiscard]] const Normal& normal() const { return normal_; }

 private:
  const Model& model_;
  Normal normal_;
  /// Orthonormal columns, in the coordinates where the normal is standard.
  Matrix lines_;
};

}  // namespace credence
