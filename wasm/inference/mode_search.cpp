#include "inference/mode_search.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/products.hpp"

namespace credence {

ModeSearch::ModeSearch(const Model& model) : model_(model) {
  const Index roughRows = std::max(model.rows() / 32, 1000 * model.dimension());
  if (model.rows() > std::max<Index>(4 * roughRows, 100000))
    thinned_ = std::make_unique<Model>(model.thinned(roughRows));
  newton_ = std::make_unique<Newton>(thinned_ ? *thinned_ : model, model.priorMode());
  begin(newton_.get());
}

Job* ModeSearch::after(const Job* /*finished*/) {
  if (thinned_) {
    newton_ = std::make_unique<Newton>(model_, newton_->mode());
    thinned_.reset();
    return newton_.get();
  }
  consider(newton_->mode());
  ++searches_;
  if (!model_.scale().isFree() || searches_ == 3) return nullptr;
  const Index d = model_.coefficients();
  const double usualSurprise = 2 * static_cast<double>(d) + 10;
  const bool fights = -2 * (model_.logPrior(best_.point) - model_.logPrior(model_.priorMode())) > usualSurprise;
  // With few rows, a mode that gives up on the data need not stray far from the prior.
  constexpr Index kManyRows = 500;
  if (searches_ == 1 && !fights && model_.rows() >= kManyRows) return nullptr;
  // Once from far less noise, and once from the prior with far more.
  Vector start = best_.point;
  if (searches_ == 2) start.head(d).setZero();
  start[d] += searches_ == 1 ? -10 : 6;
  newton_ = std::make_unique<Newton>(model_, start);
  return newton_.get();
}

void ModeSearch::consider(const Mode& found) {
  constexpr double kNegligibleLogOdds = 7;
  if (searches_ == 0) {
    best_ = found;
    return;
  }
  const bool isDistinct = multiply(best_.factor, found.point - best_.point).norm() > 1;
  if (!found.converged || !isDistinct) return;
  const double lead = found.laplaceEvidence() - best_.laplaceEvidence();
  hasRival_ = hasRival_ || std::abs(lead) < kNegligibleLogOdds;
  if (lead > 0) best_ = found;
}

}  // namespace credence
