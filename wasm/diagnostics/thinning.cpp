#include "diagnostics/thinning.hpp"

#include <cstdint>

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
  if (rows.size() <= input.most) return rows;
  Random random(0, Stream::draws);
  const auto runStart = [&](std::int64_t run) { return static_cast<Index>(run * rows.size() / input.most); };
  Vector chosen(input.most);
  for (Index run = 0; run < input.most; ++run) {
    const auto length = static_cast<double>(runStart(run + 1) - runStart(run));
    chosen[run] = rows[runStart(run) + static_cast<Index>(random.uniform() * length)];
  }
  return chosen;
}

}  // namespace credence
