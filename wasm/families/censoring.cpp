#include "families/censoring.hpp"

#include <vector>

namespace credence {

void expandCensored(const Distribution& distribution, const Batch& batch, Lane censoring, Order order, Matrix& jets) {
  if (!censoring.varies)
    return distribution.expand(batch, static_cast<Side>(static_cast<int>(censoring[0])), order, jets);
  // Densities are quick, so they are found for every case and then replaced where it is censored.
  distribution.expand(batch, Side::at, order, jets);
  std::vector<Index> above;
  std::vector<Index> below;
  above.reserve(static_cast<std::size_t>(batch.count));
  for (Index i = 0; i < batch.count; ++i) {
    if (censoring.values[i] != 0) (censoring.values[i] > 0 ? above : below).push_back(i);
  }
  for (const Side side : {Side::above, Side::below}) {
    const std::vector<Index>& chosen = side == Side::above ? above : below;
    if (chosen.empty()) continue;
    Batch some = batch;
    some.count = std::ssize(chosen);
    Matrix gathered(some.count, 2 + std::ssize(batch.arguments));
    Matrix found(some.count, jets.cols());
    Index column = 0;
    const auto gather = [&](Lane& lane) {
      if (!lane.varies) return;
      double* to = gathered.col(column++).data();
      for (Index k = 0; k < some.count; ++k) to[k] = lane.values[chosen[k]];
      lane.values = to;
    };
    gather(some.first);
    gather(some.second);
    for (Lane& lane : some.arguments) gather(lane);
    distribution.expand(some, side, order, found);
    for (Index j = 0; j < jets.cols(); ++j) {
      for (Index k = 0; k < some.count; ++k) jets(chosen[k], j) = found(k, j);
    }
  }
}

}  // namespace credence
