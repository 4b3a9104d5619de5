#include "inference/rival_search.hpp"

#include <cmath>
#include <utility>

#include "kernels/products.hpp"

namespace credence {

RivalSearch::RivalSearch(const RowTarget& target, Mode first) : target_(target), best_(std::move(first)) {
  if (target.layout().shapes.empty()) return;
  const double usualSurprise = 2 * static_cast<double>(target.coefficients()) + 10;
  const bool fights =
      -2 * (target.layout().logPrior(best_.point) - target.layout().logPrior(target.layout().priorMode())) >
      usualSurprise;
  // With few rows, a mode that gives up on the data need not stray far from the prior.
  constexpr Index kManyRows = 500;
  if (fights || target.rows() < kManyRows) begin(searchAgain());
}

/// Once from far less noise, and once from the prior with far more.
Job* RivalSearch::searchAgain() {
  const Index d = target_.coefficients();
  Vector start = best_.point;
  if (++searches_ == 2) start.head(d).setZero();
  start[d] += searches_ == 1 ? -10 : 6;
  newton_ = std::make_unique<Newton>(target_, start);
  return newton_.get();
}

Job* RivalSearch::after(const Job* /*finished*/) {
  constexpr double kNegligibleLogOdds = 7;
  const Mode& found = newton_->mode();
  if (found.converged && multiply(best_.factor, found.point - best_.point).norm() > 1) {
    const double lead = found.laplaceEvidence() - best_.laplaceEvidence();
    hasRival_ = hasRival_ || std::abs(lead) < kNegligibleLogOdds;
    if (lead > 0) best_ = found;
  }
  return searches_ < 2 ? searchAgain() : nullptr;
}

}  // namespace credence
