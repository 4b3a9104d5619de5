#pragma once

#include "inference/answer.hpp"
#include "models/model.hpp"
#include "priors/widening.hpp"

namespace credence {

/// The linear model with normal noise, which needs no sampling. Its rows are reduced to the triangular factor of [z y].
class LinearRows {
 public:
  static bool suits(const Model& model);
  explicit LinearRows(const Model& model);

  /// Under the model's prior with each coefficient's sd multiplied by its width. The parameters are left to summarise.
  [[nodiscard]] Answer solve(const Vector& widths) const;
  [[nodiscard]] QuadraticLikelihood quadratic() const;
  [[nodiscard]] TrialFit trialOf(const Answer& answer, const Vector& widths) const;

 private:
  const Model& model_;
  Matrix factor_;
};

}  // namespace credence
