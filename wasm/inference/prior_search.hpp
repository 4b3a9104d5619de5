#pragma once

#include <memory>
#include <optional>

#include "inference/exact_gaussian.hpp"
#include "inference/ladder.hpp"
#include "inference/likelihood_peak.hpp"
#include "inference/mode_search.hpp"
#include "priors/prior.hpp"

namespace credence {

/// Makes the trial fits that the widening rule asks for, and leaves the model under the prior that it chooses.
class PriorSearch final : public Sequence {
 public:
  PriorSearch(RowTarget& target, const WideningPlan& plan, double rowLengthBound);

  /// Of each coordinate's prior, without the plan's scales.
  [[nodiscard]] const Vector& widths() const { return best_.widths; }
  /// What choosing them costs the log evidence.
  [[nodiscard]] double charge() const { return rule_ ? rule_->charge() : 0; }
  /// The fit under that prior, as far as it got.
  HeadStart& fit() { return best_.fit; }
  /// The direction in which the likelihood rises without end, in the final coordinates; empty if there is none.
  [[nodiscard]] Vector separation() const;

 private:
  struct Trial {
    Vector widths;
    HeadStart fit;
  };

  Job* after(const Job* finished) override;
  void searchExactly(const ExactGaussian& exact);
  [[nodiscard]] QuadraticLikelihood likelihoodAtPeak() const;
  Job* testNextTerm();
  Job* tryWidths(const Vector& widths);
  Job* afterTrial();
  void stretchTo(const Vector& widths);

  RowTarget& target_;
  const WideningPlan& plan_;
  double rowLengthBound_;
  /// The widths that the model has now.
  Vector current_;
  std::optional<Widening> rule_;
  std::unique_ptr<ModeSearch> search_;
  std::unique_ptr<LikelihoodPeak> peak_;
  std::unique_ptr<LikelihoodPeak> test_;
  std::size_t tested_ = 0;
  std::unique_ptr<Newton> refit_;
  Mode latest_;
  Trial best_;
  bool isChosen_ = false;
};

}  // namespace credence
