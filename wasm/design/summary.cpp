#include "design/summary.hpp"

#include <bit>

#include "core/messages.hpp"
#include "design/histogram.hpp"
#include "design/sample.hpp"

namespace credence {
namespace {

constexpr Index kShown = 20;

/// By open addressing, which is several times faster on a million values than sorting them.
Index countDistinct(const Vector& values) {
  const std::size_t size = std::bit_ceil(2 * static_cast<std::size_t>(values.size()));
  std::vector<double> slots(size, kMissingValue);
  Index distinct = 0;
  for (const double value : values) {
    std::size_t slot = hashOf(value) & (size - 1);
    while (!std::isnan(slots[slot]) && slots[slot] != value) slot = (slot + 1) & (size - 1);
    if (std::isnan(slots[slot])) ++distinct;
    slots[slot] = value;
  }
  return distinct;
}

void summariseLevels(const Vector& indices, const std::vector<std::string>& levels, ColumnSummary& summary) {
  if (levels.empty()) return;
  Vector counts = Binning{.count = std::ssize(levels)}.tally(indices);
  summary.distinct = (counts.array() > 0).count();
  for (Index shown = std::min(summary.distinct, kShown); shown > 0; --shown) {
    const auto commonest = std::ranges::max_element(counts);
    summary.levels.push_back({levels[static_cast<std::size_t>(commonest - counts.begin())], *commonest});
    *commonest = 0;
  }
}

void summariseNumbers(Vector& values, bool isDate, ColumnSummary& summary) {
  summary.distinct = countDistinct(values);
  summary.mean = accurateMean(values);
  summary.sd = spreadAbout(values, summary.mean);
  summary.min = values.minCoeff();
  summary.max = values.maxCoeff();
  const bool isWhole = !isDate && allWhole(values);
  summary.isCount = isWhole && summary.min >= 0;
  const Binning bins = Binning::covering(summary.min, summary.max, kShown, isWhole);
  summary.histogram = {bins.centres(), bins.tally(values)};
  summary.median = medianOf(values);
}

}  // namespace

ColumnSummary summarise(const SummaryInput& input) {
  const FrameColumn& column = input.table.columns.at(0);
  Vector values(input.table.rowCount);
  column.read(values.data());
  values = finiteValues(values);
  ColumnSummary summary{.count = values.size(), .missing = input.table.rowCount - values.size()};
  if (column.type == "category") {
    summariseLevels(values, column.levels(), summary);
  } else if (values.size() > 0) {
    summariseNumbers(values, column.type == "date", summary);
  }
  return summary;
}

Standardised standardise(const StandardiseInput& input) {
  const Vector known = finiteValues(input.over ? *input.over : input.values);
  const double centre = accurateMean(known);
  const double spread = spreadAbout(known, centre, input.ddof);
  if (!std::isfinite(spread) || spread == 0) {
    throw Error("invalid-data", "Values that do not vary cannot be standardised.");
  }
  return {(input.values.array() - centre) / spread, centre, spread};
}

}  // namespace credence
