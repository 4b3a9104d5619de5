#pragma once

#include "inference/answer.hpp"
#include "inference/newton.hpp"
#include "inference/proposal.hpp"

namespace credence {

/// Laplace's approximation, checked against the true posterior at some of its own draws.
class CheckedLaplace final : public Job {
 public:
  CheckedLaplace(const Model& model, const Mode& mode, double seed);

  [[nodiscard]] Round round() const override;
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  [[nodiscard]] Answer answer(const Reporting& reporting) const;

 private:
  const Model& model_;
  Normal normal_;
  double evidence_;
  Index pairs_;
  RowBlocks blocks_;
  Matrix steps_;
  /// Minus the log proposal density until the rows have been swept, then the log weights: a row for each pair.
  Matrix logWeights_;
  bool isChecked_ = false;
};

}  // namespace credence
