#pragma once

#include "inference/answer.hpp"
#include "inference/newton.hpp"

namespace credence {

/// Under sampling weights the posterior has the right centre, but not the spread that repeated sampling would show.
/// This stretches it to the sandwich covariance (Williams and Savitsky 2021), taking the rows as independently drawn.
class Sandwich final : public ExpansionJob {
 public:
  Sandwich(const RowTarget& target, const Mode& mode);

  void adjust(Answer& answer, const Reporting& reporting) const;

 private:
  std::optional<ExpansionRequest> next(const ExpansionRequest& asked, const Expansion& found) override;

  const Mode& mode_;
  Matrix stretch_;
};

}  // namespace credence
