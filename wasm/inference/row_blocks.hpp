#pragma once

#include <optional>
#include <string>

#include "core/job.hpp"
#include "models/row_target.hpp"

namespace credence {

/// The multiplications in a block of work: about 10 ms, so that progress and Cancel feel immediate.
inline constexpr double kBlockCost = 1e8;

/// Cuts rows into blocks by their cost alone, so that sums come out the same on any machine.
class RowBlocks {
 public:
  RowBlocks(Index rows, double costPerRow, Index mostBlocks = 4096);

  [[nodiscard]] Index count() const { return (rows_ + size_ - 1) / size_; }
  [[nodiscard]] RowRange range(Index block) const { return {block * size_, std::min(size_, rows_ - block * size_)}; }

 private:
  Index rows_;
  Index size_;
};

/// A job in which each round is one pass over the rows, for an expansion of the log posterior.
class ExpansionJob : public Job {
 public:
  [[nodiscard]] Round round() const final;
  [[nodiscard]] Vector runBlock(Index block) const final;
  void absorb(BlockResults results) final;

 protected:
  ExpansionJob(const RowTarget& target, std::string stage, std::optional<ExpansionRequest> first);

  [[nodiscard]] const RowTarget& target() const { return target_; }
  [[nodiscard]] int passes() const { return passes_; }
  void ask(std::optional<ExpansionRequest> request) { request_ = std::move(request); }

  /// The next pass to make, or nothing to finish.
  virtual std::optional<ExpansionRequest> next(const ExpansionRequest& asked, const Expansion& found) = 0;

 private:
  const RowTarget& target_;
  std::string stage_;
  RowBlocks blocks_;
  std::optional<ExpansionRequest> request_;
  int passes_ = 0;
};

/// One pass over the rows, for the log posterior at a centre plus and minus each of a few steps.
class SweepJob final : public Job {
 public:
  SweepJob(const RowTarget& target, std::string stage, Vector centre, Matrix steps);

  [[nodiscard]] Round round() const override { return {stage_, logDensities_.size() == 0 ? blocks_.count() : 0}; }
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  [[nodiscard]] const Matrix& logDensities() const { return logDensities_; }

 private:
  const RowTarget& target_;
  std::string stage_;
  Vector centre_;
  Matrix steps_;
  RowBlocks blocks_;
  Matrix logDensities_;
};

}  // namespace credence
