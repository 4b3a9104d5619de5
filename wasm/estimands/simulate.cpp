#include "estimands/simulate.hpp"

#include <algorithm>

#include "estimands/draws.hpp"
#include "estimands/row_posterior.hpp"

namespace credence {
namespace {

Matrix pointsFor(const SimulateJob::Input& input) {
  const FitState& state = input.state;
  checkDrawLimit(input.count, std::max(input.data.rowCount, state.parameters.layout.dimension()));
  const bool isFitted = state.posterior.sample || state.posterior.mixture;
  return isFitted ? drawPoints(state.posterior, input.count, input.seed)
                  : drawPriorPoints(state.parameters.layout, input.count, input.seed);
}

}  // namespace

SimulateJob::SimulateJob(const Input& input)
    : seed_(input.seed),
      rows_(input.state, input.data, false),
      inputs_(rows_.model.inputsOf(pointsFor(input).transpose()).transpose()),
      job_("Simulating", rows_.model.rows(), static_cast<double>(inputs_.size() + 300 * input.count), 2 * input.count,
           [this](RowRange range, const Eigen::Ref<Matrix>& out) { simulateRows(range, out); }) {
  begin(&job_);
}

void SimulateJob::simulateRows(RowRange range, Eigen::Ref<Matrix> out) const {
  Random random(seed_, Stream::observations, range.first);
  forEachRowAt(rows_.model.likelihood(), inputs_, range, [&](Index row, const Matrix& arguments) {
    out.col(row - range.first) << rows_.family().moments(rows_.responses(), row, arguments).means,
        rows_.family().simulate(rows_.responses(), row, arguments, random);
  });
}

Simulation SimulateJob::result() const {
  const Index count = inputs_.rows();
  return {rows_.scatter(job_.table().topRows(count)), rows_.scatter(job_.table().bottomRows(count))};
}

}  // namespace credence
