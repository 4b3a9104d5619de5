#pragma once

#include <memory>

#include "inference/answer.hpp"
#include "inference/newton.hpp"
#include "inference/profile.hpp"

namespace credence {

/// Laplace's approximation, checked against the true posterior at some of its own draws.
///
/// On large data a shape can be all that is not normal, as is an overdispersion near zero. So if the check fails and
/// `mayProfile`, each shape is given its own distribution, from the posterior along it, and that is checked in turn.
class CheckedLaplace final : public Sequence {
 public:
  CheckedLaplace(const RowTarget& target, const Mode& mode, const Reporting& reporting, double seed, bool mayProfile);

  Answer& answer() { return answer_; }

 private:
  Job* after(const Job* finished) override;
  Job* afterCheck();
  Job* profileNextShape();
  Job* afterProfiledCheck();
  /// A row of steps from the mode for each draw, with the shapes' own distributions.
  [[nodiscard]] Matrix drawProfiled(Index count, Index block, Vector& logProposals) const;

  const RowTarget& target_;
  const Reporting& reporting_;
  Normal normal_;
  double evidence_;
  double seed_;
  bool mayProfile_;
  Vector logProposals_;
  std::unique_ptr<SweepJob> check_;
  std::vector<std::unique_ptr<Profile>> profiles_;
  Answer answer_;
};

}  // namespace credence
