#include "families/censoring.hpp"

#include <vector>

namespace credence {

void expandCensored(const Distribution& distribution, const Batch& batch, Lane censoring, Order order, Matrix& jets) {
  if (!censoring.varies)
    return distribution.expand(batch, static_cast<Side>(static_cast<int>(censoring[0])), order, jets);
  std::vector<Index> chosen(static_cast<std::size_t>(batch.count));
  Matrix gathered(batch.count, 2 + std::ssize(batch.arguments));
  Matrix found(batch.count, jets.cols());
  for (const Side side : {Side::at, Side::above, Side::below}) {
    Batch some = batch;
    some.count = 0;
    for (Index i = 0; i < batch.count; ++i) {
      chosen[some.count] = i;
      some.count += censoring.values[i] == static_cast<double>(side) ? 1 : 0;
    }
    if (some.count == 0) continue;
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
    distribution.expand(some, side, order, found.topRows(some.count));
    for (Index j = 0; j < jets.cols(); ++j) {
      for (Index k = 0; k < some.count; ++k) jets(chosen[k], j) = found(k, j);
    }
  }
}

}  // namespace credence
