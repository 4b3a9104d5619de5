#include "inference/summary_job.hpp"

#include <algorithm>
#include <cmath>

namespace credence {
namespace {

enum Figure : std::uint8_t { kMean, kSd, kMedian, kLower, kUpper, kEss, kMcse, kRhat, kTailEss, kFigures };

double costPerParameter(const Sample& sample, bool isChecked) {
  // Checking sorts the draws, where quantiles only select among them.
  return static_cast<double>(sample.draws.rows()) * static_cast<double>(sample.draws.cols() + (isChecked ? 1500 : 150));
}

}  // namespace

SummaryJob::SummaryJob(const Sample& sample, const Reporting& reporting, Index chains)
    : sample_(sample),
      reporting_(reporting),
      names_(reporting.names()),
      blocks_(std::ssize(names_), costPerParameter(sample, chains > 0)) {
  if (chains > 0) check_.emplace(sample.draws.rows(), chains);
}

Round SummaryJob::round() const { return {"Summarising the draws", result_.parameters.empty() ? blocks_.count() : 0}; }

Vector SummaryJob::runBlock(Index block) const {
  const Reporting part = reporting_.slice(blocks_.range(block));
  const Matrix values = part.apply(sample_.draws);
  Matrix figures(Index{kFigures}, values.cols());
  for (Index j = 0; const Parameter& one : summarise(sample_, values, part)) {
    const Convergence found = check_ ? check_->of(values.col(j)) : Convergence{1, one.ess.value_or(0), one.mcse, 0};
    figures.col(j++) << one.mean, one.sd, one.median, one.lower, one.upper, found.ess, found.mcse, found.rhat,
        found.tailEss;
  }
  return figures.reshaped();
}

void SummaryJob::absorb(BlockResults results) {
  auto& [parameters, rhat, tailEss] = result_;
  for (const Vector& packed : results) {
    for (Index at = 0; at < packed.size(); at += kFigures) {
      const double* figure = &packed[at];
      parameters.push_back({names_[parameters.size()], figure[kMean], figure[kSd], figure[kMedian], figure[kLower],
                            figure[kUpper], figure[kEss], figure[kMcse]});
      rhat = std::isnan(figure[kRhat]) ? std::numeric_limits<double>::infinity() : std::max(rhat, figure[kRhat]);
      tailEss = std::min(tailEss, figure[kTailEss]);
    }
  }
}

}  // namespace credence
