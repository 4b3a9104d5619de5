#pragma once

#include "inference/answer.hpp"
#include "models/row_target.hpp"
#include "priors/widening.hpp"

namespace credence {

/// The linear model with normal noise, which needs no sampling.
class ExactGaussian {
 public:
  explicit ExactGaussian(LinearSystem system);

  /// Under the model's prior with each coefficient's sd multiplied by its width. The parameters are left to summarise.
  [[nodiscard]] Answer solve(const Vector& widths) const;
  [[nodiscard]] QuadraticLikelihood quadratic() const;
  [[nodiscard]] TrialFit trialOf(const Answer& answer, const Vector& widths) const;

 private:
  LinearSystem system_;
};

}  // namespace credence
