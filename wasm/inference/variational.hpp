#pragma once

#include <limits>

#include "inference/newton.hpp"

namespace credence {

/// Moves Laplace's normal from the mode to where the posterior's mass is, as a start for the samplers.
/// It is Newton's method with each row's derivatives averaged over that row's uncertainty, which climbs the
/// variational bound on the evidence (Opper and Archambeau 2009).
class VariationalFit final : public ExpansionJob {
 public:
  VariationalFit(const RowTarget& target, const Mode& mode);

  [[nodiscard]] Normal normal() const;

 private:
  std::optional<ExpansionRequest> next(const ExpansionRequest& asked, const Expansion& found) override;
  ExpansionRequest tryStep();

  /// The best normal so far, and the expansion under it.
  Vector mean_;
  Matrix factor_;
  double bound_ = -std::numeric_limits<double>::infinity();
  Expansion expansion_;
  Matrix trialFactor_;
  double share_ = 1;
};

}  // namespace credence
