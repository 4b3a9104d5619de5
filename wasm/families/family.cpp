#include "families/family.hpp"

#include <algorithm>

#include "kernels/products.hpp"

namespace credence {

void Family::addSweep(const ResponseRun& rows, const Sweep& sweep, Matrix& totals) const {
  constexpr Index kDrawsAtOnce = 8;
  Matrix shifts(rows.size(), kDrawsAtOnce * linear_);
  Matrix linear(rows.size(), linear_);
  Vector shared(shared_);
  RowTerms terms;
  for (Index first = 0; first < totals.rows(); first += kDrawsAtOnce) {
    const Index count = std::min(kDrawsAtOnce, totals.rows() - first);
    for (Index a = 0; const auto& [columns, steps] : sweep.moves) {
      multiplyTransposed(columns, steps.middleRows(first, count), shifts.middleCols(kDrawsAtOnce * a++, count));
    }
    for (Index k = 0; k < count; ++k) {
      for (const Index side : {0, 1}) {
        const double sign = side == 0 ? 1 : -1;
        for (Index a = 0; a < linear_; ++a)
          linear.col(a) = sweep.linear.col(a) + sign * shifts.col(kDrawsAtOnce * a + k);
        shared = sweep.shared + sign * sweep.sharedSteps.row(first + k).transpose();
        expand(rows, linear, shared, Order::value, terms);
        totals(first + k, side) += terms.value;
      }
    }
  }
}

void Family::makeRoom(Index rows, Order order, RowTerms& terms) const {
  if (order != Order::value) terms.slopes.resize(rows, argumentCount());
  if (order != Order::curvature) return;
  terms.curvatures.resize(rows, linear_ * argumentCount());
  for (Index a = 1; a < linear_; ++a) terms.curvatures.middleCols(a * argumentCount(), a).setZero();
  terms.sharedCurvatures.setZero(shared_, shared_);
}

void Family::weigh(const ResponseRun& rows, Order order, RowTerms& terms) {
  if (!rows.all.isWeighted()) return;
  if (order != Order::value) terms.slopes.array().colwise() *= rows.of(rows.all.weights).array();
  if (order == Order::curvature) terms.curvatures.array().colwise() *= rows.of(rows.all.weights).array();
}

}  // namespace credence
