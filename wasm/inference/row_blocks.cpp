#include "inference/row_blocks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/factor.hpp"

namespace credence {
namespace {

/// Each block returns a whole Hessian. Together they stay smaller than the data.
Index mostExpansionBlocks(const Model& model) { return std::clamp<Index>(model.rows() / model.dimension(), 1, 32); }

/// Whether a Hessian in single precision is still right to four digits in its flattest direction, and to more as a
/// rule.
bool isRoughEnough(const Matrix& precision, Index coefficients) {
  constexpr int kDigitsInDouble = 12;
  constexpr double kFarFromUnderflow = 1e-20;
  const Matrix part = precision.topLeftCorner(coefficients, coefficients);
  return part.diagonal().minCoeff() > kFarFromUnderflow && accurateCholesky(part, kDigitsInDouble);
}

}  // namespace

RowBlocks::RowBlocks(Index rows, double costPerRow, Index mostBlocks)
    : rows_(rows), size_(std::max(static_cast<Index>(kBlockCost / costPerRow), 1 + rows / mostBlocks)) {}

ExpansionJob::ExpansionJob(const Model& model, std::string stage, std::optional<ExpansionRequest> first)
    : model_(model),
      stage_(std::move(stage)),
      blocks_(model.rows(), std::pow(static_cast<double>(model.dimension()) + 12, 2), mostExpansionBlocks(model)),
      request_(std::move(first)) {}

Round ExpansionJob::round() const {
  // The number of passes is not known ahead, so each covers a third of what is left.
  return {stage_, request_ ? blocks_.count() : 0, 1 - std::pow(2.0 / 3, passes_), 1 - std::pow(2.0 / 3, passes_ + 1)};
}

Vector ExpansionJob::runBlock(Index block) const {
  const Expansion part = model_.expandRows(request_.value(), blocks_.range(block));
  Vector packed(1 + part.gradient.size() + part.precision.size());
  packed << part.value, part.gradient, part.precision.reshaped();
  return packed;
}

void ExpansionJob::absorb(BlockResults results) {
  Vector& packed = results[0];
  for (std::size_t block = 1; block < results.size(); ++block) packed += results[block];
  const ExpansionRequest asked = std::move(request_).value();
  const Index side = asked.hessian != Hessian::none ? model_.dimension() : 0;
  Expansion sum{packed[0], packed.segment(1, model_.dimension()), packed.tail(side * side).reshaped(side, side)};
  if (asked.hessian == Hessian::rough && !isRoughEnough(sum.precision, model_.coefficients())) {
    request_ = ExpansionRequest{asked.point};
    return;
  }
  model_.complete(asked.point, sum);
  if (!asked.isFlat) model_.addCoefficientPrior(asked.point, sum);
  ++passes_;
  request_ = next(asked, sum);
}

}  // namespace credence
