#pragma once

#include <functional>
#include <string>
#include <utility>

#include "inference/row_blocks.hpp"

namespace credence {

/// A job that works out the same few numbers for each row.
class RowJob : public Job {
 public:
  /// Fills a column of `out` for each row of the range.
  using Work = std::function<void(RowRange range, Eigen::Ref<Matrix> out)>;

  RowJob(std::string stage, Index rows, double costPerRow, Index numbers, Work work)
      : stage_(std::move(stage)), blocks_(rows, costPerRow), work_(std::move(work)), table_(numbers, rows) {}

  [[nodiscard]] Round round() const final { return {stage_, isDone_ ? 0 : blocks_.count()}; }

  [[nodiscard]] Vector runBlock(Index block) const final {
    const RowRange range = blocks_.range(block);
    Vector packed(table_.rows() * range.count);
    work_(range, Eigen::Map<Matrix>(packed.data(), table_.rows(), range.count));
    return packed;
  }

  void absorb(BlockResults results) final {
    for (Index block = 0; const Vector& packed : results) {
      const RowRange range = blocks_.range(block++);
      Eigen::Map<Vector>(&table_(0, range.first), packed.size()) = packed;
    }
    isDone_ = true;
  }

  /// A column for each row.
  [[nodiscard]] const Matrix& table() const { return table_; }

 private:
  std::string stage_;
  RowBlocks blocks_;
  Work work_;
  Matrix table_;
  bool isDone_ = false;
};

}  // namespace credence
