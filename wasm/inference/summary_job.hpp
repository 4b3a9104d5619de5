#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "core/job.hpp"
#include "diagnostics/convergence.hpp"
#include "inference/row_blocks.hpp"
#include "inference/summary.hpp"

namespace credence {

struct SampleSummary {
  std::vector<Parameter> parameters;
  /// For chains alone, and the worst of any parameter.
  double rhat = 1;
  double tailEss = std::numeric_limits<double>::infinity();
};

/// Summarises a sample in one round, with a few parameters in each block.
class SummaryJob final : public Job {
 public:
  /// With `chains`, the draws come one chain after another, and their convergence is checked.
  SummaryJob(const Sample& sample, const Reporting& reporting, Index chains = 0);

  [[nodiscard]] Round round() const override;
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  SampleSummary& result() { return result_; }

 private:
  const Sample& sample_;
  const Reporting& reporting_;
  std::vector<std::string> names_;
  RowBlocks blocks_;
  std::optional<ConvergenceCheck> check_;
  SampleSummary result_;
};

}  // namespace credence
