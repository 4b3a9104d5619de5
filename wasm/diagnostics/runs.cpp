#include "diagnostics/runs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "design/sample.hpp"
#include "kernels/ranking.hpp"

namespace credence {

Runs::Runs(const Vector& values) : values_(values) {
  std::vector<Ranked> known;
  for (Index row = 0; row < values.size(); ++row) {
    if (!std::isfinite(values[row])) continue;
    if (!known.empty() && values[row] != known.back().value) ++changes_;
    if (!known.empty() && values[row] > known.back().value) ++rises_;
    known.push_back({values[row], row});
  }
  if (changes_ > 0) known = ascending(known);
  for (const auto& [value, row] : known) {
    if (levels_.empty() || value != levels_.back()) {
      levels_.push_back(value);
      edges_.push_back(std::ssize(rows_));
    }
    rows_.push_back(row);
  }
  edges_.push_back(std::ssize(rows_));
}

Vector Runs::sums(const VectorView& values) const {
  Vector sums = Vector::Zero(count());
  for (Index run = 0; run < count(); ++run) {
    for (Index k = edges_[run]; k < edges_[run + 1]; ++k) sums[run] += values[rows_[k]];
  }
  return sums;
}

Vector Runs::withoutTrend(Vector values) const {
  Vector rank = Vector::Zero(values.size());
  Vector power = Vector::Zero(values.size());
  for (Index run = 0; run < count(); ++run) {
    for (Index k = edges_[run]; k < edges_[run + 1]; ++k) {
      rank[rows_[k]] = static_cast<double>(edges_[run] + edges_[run + 1] - edges_.back());
      power[rows_[k]] = 1;
    }
  }
  std::vector<Vector> basis;
  while (std::ssize(basis) < std::min<Index>(3, count())) {
    for (const Vector& earlier : basis) power -= earlier.dot(power) * earlier;
    basis.emplace_back(power / power.norm());
    values -= basis.back().dot(values) * basis.back();
    power = basis.back().cwiseProduct(rank);
  }
  return values;
}

Vector Runs::lessPrevious(Vector values) const {
  const Vector totals = sums(values);
  for (Index run = 1; run < count(); ++run) {
    const auto before = static_cast<double>(size(run - 1));
    for (Index k = edges_[run]; k < edges_[run + 1]; ++k) {
      values[rows_[k]] = (values[rows_[k]] - totals[run - 1] / before) / std::sqrt(1 + 1 / before);
    }
  }
  return values;
}

bool Runs::areTogether() const { return changes_ == count() - 1; }

bool Runs::areSorted() const { return rises_ == 0 || rises_ == changes_; }

bool Runs::areEvenlySpaced() const {
  if (count() < 2) return false;
  Vector steps(count() - 1);
  for (Index k = 0; k < steps.size(); ++k) steps[k] = levels_[k + 1] - levels_[k];
  const double usual = medianOf(steps);
  return 5 * ((steps.array() - usual).abs() < 0.2 * usual).count() >= 4 * steps.size();
}

bool Runs::areBandsOf(const Vector& values) const {
  std::vector<Ranked> lowest;
  std::vector<double> highest;
  for (Index run = 0; run < count(); ++run) {
    lowest.push_back({std::numeric_limits<double>::infinity(), run});
    highest.push_back(-lowest.back().value);
    for (Index k = edges_[run]; k < edges_[run + 1]; ++k) {
      lowest.back().value = std::min(lowest.back().value, values[rows_[k]]);
      highest.back() = std::max(highest.back(), values[rows_[k]]);
    }
  }
  lowest = ascending(lowest);
  const auto overlaps = [&](const Ranked& band, const Ranked& next) { return highest[band.place] >= next.value; };
  return std::ranges::adjacent_find(lowest, overlaps) == lowest.end();
}

void Runs::coarsen(Index rows) {
  if (count() == 0) return;
  std::vector<Index> edges{0};
  std::vector<double> levels{levels_[0]};
  for (Index run = 1; run < count(); ++run) {
    if (edges_[run] - edges.back() < rows || 2 * (edges_.back() - edges_[run]) < rows) continue;
    edges.push_back(edges_[run]);
    levels.push_back(levels_[run]);
  }
  edges.push_back(edges_.back());
  edges_ = edges;
  levels_ = levels;
}

}  // namespace credence
