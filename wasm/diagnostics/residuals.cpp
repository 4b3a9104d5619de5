#include "diagnostics/residuals.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/messages.hpp"
#include "diagnostics/runs.hpp"
#include "kernels/products.hpp"

namespace credence {
namespace {

/// About equally full bins. Equal fitted values share one, or a file sorted by its response would show a pattern.
std::vector<Index> binEdges(const Vector& fitted) {
  const Index rows = fitted.size();
  const Index bins = std::clamp<Index>(std::min(rows / 10, static_cast<Index>(std::sqrt(rows))), 2, 20);
  const double tie = 1e-9 * (fitted[rows - 1] - fitted[0]);
  std::vector<Index> edges{0};
  for (Index row = 1; row < rows; ++row) {
    const bool isFull = (row - edges.back()) >= rows / bins && 2 * (rows - row) >= rows / bins;
    if (isFull && fitted[row] - fitted[row - 1] > tie) edges.push_back(row);
  }
  edges.push_back(rows);
  return edges;
}

}  // namespace

Vector SortedRows::binSums(const Vector& values) const {
  Vector sums(std::ssize(edges) - 1);
  for (Index k = 0; k < sums.size(); ++k) sums[k] = values.segment(edges[k], edges[k + 1] - edges[k]).sum();
  return sums;
}

Vector SortedRows::binMeans(const Vector& values) const {
  return binSums(weights.cwiseProduct(values)).cwiseQuotient(binSums(weights));
}

Vector SortedRows::binErrors() const {
  return binSums(weights.cwiseProduct(sd).cwiseAbs2()).cwiseSqrt().cwiseQuotient(binSums(weights));
}

SortedRows SortedRows::sorted() const {
  SortedRows data{.places = Runs(observed.array().isNaN().select(observed, fitted)).rows()};
  if (data.places.empty()) throw Error("no-rows", "No row has both a response and a finite prediction.");
  for (const auto column : {&SortedRows::rows, &SortedRows::fitted, &SortedRows::sd, &SortedRows::observed,
                            &SortedRows::weights, &SortedRows::censoring, &SortedRows::latentShares}) {
    if ((this->*column).size() > 0) data.*column = pickRows(this->*column, data.places);
  }
  if (simulated.size() > 0) data.simulated = pickRows(simulated, data.places);
  // A probability that rounds to 0 or 1 has no sd, and its residual would be 0 / 0.
  data.sd = data.sd.cwiseMax(std::sqrt(std::numeric_limits<double>::min()));
  data.edges = binEdges(data.fitted);
  return data;
}

}  // namespace credence
