#include "diagnostics/thinning.hpp"

#include <algorithm>
#include <cmath>

#include "design/response.hpp"
#include "design/sample.hpp"
#include "design/value.hpp"
#include "kernels/random.hpp"

namespace credence {

Vector thinRows(const ThinningInput& input) {
  Vector rows(input.rowCount);
  for (Index row = 0; row < rows.size(); ++row) rows[row] = static_cast<double>(row);
  for (const SkippedRows& group : input.skipped) {
    for (const double row : group.rows) {
      if (row >= 0 && row < static_cast<double>(rows.size())) rows[static_cast<Index>(row)] = kMissingValue;
    }
  }
  rows = finiteValues(rows);
  const auto copiesOf = [&](Index k) {
    return input.frequencies.size() > 0 ? input.frequencies[static_cast<Index>(rows[k])] : 1;
  };
  double total = 0;
  for (Index k = 0; k < rows.size(); ++k) total += copiesOf(k);
  Vector chosen(static_cast<Index>(std::min<double>(total, static_cast<double>(input.most))));
  Random random(0, Stream::draws);
  const auto runStart = [&](Index run) {
    return std::floor(static_cast<double>(run) * total / static_cast<double>(chosen.size()));
  };
  double passed = 0;
  for (Index run = 0, k = 0; run < chosen.size(); ++run) {
    const double copy = runStart(run) + std::floor(random.uniform() * (runStart(run + 1) - runStart(run)));
    while (passed <= copy && k < rows.size()) passed += copiesOf(k++);
    chosen[run] = rows[k - 1];
  }
  return chosen;
}

Vector rowWeights(const RecipeAndTable& input) {
  Vector weights = readResponses(input.recipe, input.table).weights;
  for (double& weight : weights) {
    if (!(input.recipe.hasSamplingWeights() ? weight > 0 && std::isfinite(weight) : isCount(weight))) weight = 0;
  }
  return weights;
}

}  // namespace credence
