#include "regression/simulate.hpp"

#include <algorithm>

#include "kernels/products.hpp"
#include "regression/draws.hpp"

namespace credence {
namespace {

Matrix pointsFor(const SimulateJob::Input& input) {
  const FitState& state = input.state;
  const Index coefficients = state.basis.transform.cols();
  checkDrawLimit(input.count, std::max(input.data.rowCount, coefficients));
  const bool isFitted = state.posterior.sample || state.posterior.mixture;
  return isFitted ? drawPoints(state.posterior, state.scale, input.count, input.seed)
                  : drawPriorPoints(coefficients, state.scale, input.count, input.seed);
}

}  // namespace

SimulateJob::SimulateJob(const Input& input)
    : family_(input.state.family()),
      seed_(input.seed),
      points_(pointsFor(input)),
      rows_(input.state, input.data, false),
      job_("Simulating", rows_.data.z.rows(), static_cast<double>(points_.size() + 300 * input.count), 2 * input.count,
           [this](RowRange range, const Eigen::Ref<Matrix>& out) { simulateRows(range, out); }) {
  begin(&job_);
}

void SimulateJob::simulateRows(RowRange range, Eigen::Ref<Matrix> out) const {
  const Observations& data = rows_.data;
  const Index count = points_.rows();
  const Index d = data.z.cols();
  multiplyTransposed(points_.leftCols(d), data.z.middleRows(range.first, range.count), out.topRows(count));
  Random random(seed_, Stream::observations, range.first);
  for (Index i = 0; i < range.count; ++i) {
    const Vector means = family_.means(out.col(i).head(count).array() + data.offset[range.first + i]);
    const double trials = std::max(data.trials[range.first + i], 1.0);
    out.col(i).head(count) = means;
    for (Index k = 0; k < count; ++k) {
      out(count + k, i) = family_.simulate(means[k], trials, points_(k, d), random) / trials;
    }
  }
}

Simulation SimulateJob::result() const {
  const Index count = points_.rows();
  return {rows_.scatter(job_.table().topRows(count)), rows_.scatter(job_.table().bottomRows(count))};
}

}  // namespace credence
