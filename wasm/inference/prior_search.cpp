#include "inference/prior_search.hpp"

#include <algorithm>
#include <utility>

#include "kernels/factor.hpp"
#include "kernels/products.hpp"

namespace credence {

PriorSearch::PriorSearch(Model& model, std::vector<WidenableTerm> terms, double scale, double rowLengthBound)
    : model_(model),
      terms_(std::move(terms)),
      scale_(scale),
      rowLengthBound_(rowLengthBound),
      current_(Vector::Ones(model.coefficients())),
      best_{current_} {
  if (LinearRows::suits(model)) {
    if (!terms_.empty()) searchExactly();
    return;
  }
  search_ = std::make_unique<ModeSearch>(model);
  begin(search_.get());
}

void PriorSearch::searchExactly() {
  const LinearRows rows(model_);
  Widening& rule = rule_.emplace(terms_, rows.quadratic());
  for (Vector widths = rule.firstWidths(); widths.size() > 0;) {
    Trial trial{widths, {.exact = rows.solve(widths)}};
    widths = rule.nextWidths(rows.trialOf(*trial.fit.exact, trial.widths));
    if (rule.isLatestBest()) best_ = std::move(trial);
  }
  if (scale_ != 1) best_.fit.exact = rows.solve(scale_ * best_.widths);
  stretchTo(scale_ * best_.widths);
}

Job* PriorSearch::after(const Job* finished) {
  if (finished == search_.get()) {
    best_.fit.mode = latest_ = search_->mode();
    peak_ = std::make_unique<LikelihoodPeak>(model_, latest_, rowLengthBound_);
    return peak_.get();
  }
  if (finished == peak_.get()) {
    if (terms_.empty()) return nullptr;
    QuadraticLikelihood likelihood = peak_->quadratic();
    if (model_.scale().isFree()) likelihood.spareRows = static_cast<double>(model_.rows() - model_.coefficients());
    if (peak_->isCompletelySeparated()) likelihood.spareRows = 0;
    rule_.emplace(terms_, std::move(likelihood));
    return testNextTerm();
  }
  if (finished == test_.get()) {
    const Index term = rule_->doubtful()[tested_++];
    if (rule_->isSignificant(term, 2 * (peak_->height() - test_->height()))) rule_->markClear(term);
    return testNextTerm();
  }
  latest_ = refit_->mode();
  if (!isChosen_) return afterTrial();
  best_.fit.mode = latest_;
  return nullptr;
}

Job* PriorSearch::testNextTerm() {
  // With fewer, the likelihood ratio is far from chi-squared.
  constexpr double kObservationsForEachCoefficient = 5;
  const bool canTest = model_.data().trials.sum() >= kObservationsForEachCoefficient * model_.coefficients();
  if (tested_ == rule_->doubtful().size() || !canTest) return tryWidths(rule_->firstWidths());
  const Index term = rule_->doubtful()[tested_];
  test_ = std::make_unique<LikelihoodPeak>(model_, latest_.point, rule_->term(term), [this, term](double height) {
    return !rule_->isSignificant(term, 2 * (peak_->height() - height));
  });
  return test_.get();
}

Job* PriorSearch::tryWidths(const Vector& widths) {
  if (widths == current_) return isChosen_ ? nullptr : afterTrial();
  const Vector stretch = widths.cwiseQuotient(current_);
  stretchTo(widths);
  refit_ = std::make_unique<Newton>(model_, latest_, stretch);
  return refit_.get();
}

Job* PriorSearch::afterTrial() {
  const Index d = model_.coefficients();
  const Vector widths = rule_->nextWidths({.logEvidence = latest_.laplaceEvidence(),
                                           .headroom = peak_->height() - latest_.logDensityWithoutPrior(d),
                                           .means = latest_.point,
                                           .variances = rowSquares(invertUpper(latest_.factor))});
  if (rule_->isLatestBest()) best_ = {current_, {.mode = latest_}};
  if (widths.size() > 0) return tryWidths(widths);
  isChosen_ = true;
  latest_ = best_.fit.mode.value();
  stretchTo(best_.widths);
  return tryWidths(scale_ * best_.widths);
}

void PriorSearch::stretchTo(const Vector& widths) {
  if (widths != current_) model_.stretch(widths.cwiseQuotient(current_));
  current_ = widths;
}

Vector PriorSearch::separation() const {
  if (!peak_ || peak_->separation().size() == 0) return {};
  return peak_->separation().cwiseQuotient(current_);
}

}  // namespace credence
