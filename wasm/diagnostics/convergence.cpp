#include "diagnostics/convergence.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kernels/ranking.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

/// Half-chains as columns, less their own means.
struct Halves {
  Halves(const VectorView& draws, Index chains) {
    const Index length = draws.size() / chains;
    centred.resize(length / 2, 2 * chains);
    for (Index chain = 0; chain < chains; ++chain) {
      centred.col(2 * chain) = draws.segment(chain * length, length).head(length / 2);
      centred.col(2 * chain + 1) = draws.segment(chain * length, length).tail(length / 2);
    }
    const Eigen::RowVectorXd means = centred.colwise().mean();
    centred.rowwise() -= means;
    const double spread = autocovariance(0);
    const auto rows = static_cast<double>(centred.rows());
    within = spread * rows / (rows - 1);
    pooled = spread + (means.array() - means.mean()).square().sum() / static_cast<double>(means.size() - 1);
  }

  [[nodiscard]] double autocovariance(Index lag) const {
    double total = 0;
    for (const auto& half : centred.colwise()) total += half.head(half.size() - lag).dot(half.tail(half.size() - lag));
    return total / static_cast<double>(centred.size());
  }

  [[nodiscard]] double rhat() const { return std::sqrt(pooled / within); }

  [[nodiscard]] double effectiveSize() const {
    // Chains that are still correlated this far apart have failed, whatever the exact figure.
    constexpr Index kLongestLag = 500;
    const auto correlation = [&](Index lag) { return lag == 0 ? 1 : 1 - (within - autocovariance(lag)) / pooled; };
    double time = -1;
    double previous = 2;
    for (Index lag = 0; lag + 1 < std::min(centred.rows(), kLongestLag); lag += 2) {
      const double even = correlation(lag);
      const double pair = even + correlation(lag + 1);
      if (!(pair > 0)) {
        time += even > 0 ? even : 0;
        break;
      }
      previous = std::min(previous, pair);
      time += 2 * previous;
    }
    const auto size = static_cast<double>(centred.size());
    return pooled > 0 ? size / std::max(time, 1 / std::log10(size)) : 1;
  }

  Matrix centred;
  double within;
  double pooled;
};

Vector normalScores(const std::vector<Ranked>& sorted, const Vector& scores) {
  Vector result(scores.size());
  for (Index first = 0, end = 0; first < scores.size(); first = end) {
    for (end = first + 1; end < scores.size() && sorted[end].value == sorted[first].value;) ++end;
    for (Index i = first; i < end; ++i) result[sorted[i].place] = scores[(first + end - 1) / 2];
  }
  return result;
}

/// Distances from the median, ascending. Each side is already in order, so this is a merge.
std::vector<Ranked> folded(std::vector<Ranked> sorted) {
  const auto middle = sorted.begin() + std::ssize(sorted) / 2;
  const double median = middle->value;
  for (Ranked& entry : sorted) entry.value = std::abs(entry.value - median);
  std::vector<Ranked> merged(sorted.size());
  std::merge(std::make_reverse_iterator(middle), sorted.rend(), middle, sorted.end(), merged.begin(),
             [](const Ranked& a, const Ranked& b) { return a.value < b.value; });
  return merged;
}

}  // namespace

double effectiveSampleSize(const VectorView& draws, Index chains) { return Halves(draws, chains).effectiveSize(); }

double energyMixing(const VectorView& energies) {
  const Index moves = energies.size() - 1;
  return (energies.tail(moves) - energies.head(moves)).squaredNorm() /
         (energies.array() - energies.mean()).square().sum();
}

ConvergenceCheck::ConvergenceCheck(Index draws, Index chains) : chains_(chains), scores_(draws) {
  for (Index i = 0; i < (draws + 1) / 2; ++i) {
    scores_[i] = normalQuantile((static_cast<double>(i) + 0.625) / (static_cast<double>(draws) + 0.25));
    scores_[draws - 1 - i] = -scores_[i];
  }
}

Convergence ConvergenceCheck::of(const VectorView& draws) const {
  std::vector<Ranked> sorted(static_cast<std::size_t>(draws.size()));
  for (Index i = 0; i < draws.size(); ++i) sorted[i] = {draws[i], i};
  sorted = ascending(sorted);
  const auto quantileEss = [&](std::size_t rank) {
    return effectiveSampleSize(Vector((draws.array() <= sorted[rank].value).cast<double>()), chains_);
  };
  const double tailEss = std::min(quantileEss(sorted.size() / 20), quantileEss(sorted.size() - 2 - sorted.size() / 20));
  const Halves raw(draws, chains_);
  const Halves bulk(normalScores(sorted, scores_), chains_);
  const Halves tails(normalScores(folded(std::move(sorted)), scores_), chains_);
  const double ess = raw.effectiveSize();
  return {std::max(bulk.rhat(), tails.rhat()), std::min(ess, bulk.effectiveSize()), std::sqrt(raw.pooled / ess),
          tailEss};
}

}  // namespace credence
