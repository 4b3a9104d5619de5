#pragma once

#include <string>
#include <vector>

#include "core/linear_algebra.hpp"

namespace credence {

/// The blocks that a job can run now, in any order and on any worker.
struct Round {
  std::string stage;
  /// Zero once the job has finished.
  Index blocks = 0;
  /// The share of the stage that is done before and after this round, for progress.
  double from = 0;
  double to = 1;

  void fields(auto&& field) {
    field("stage", stage);
    field("blocks", blocks);
    field("from", from);
    field("to", to);
  }
};

using BlockResults = std::vector<Vector>;

/// Long work, cut into rounds of independent blocks, because nothing can interrupt a running wasm call.
///
/// A job's state depends only on its input and on the results it has absorbed. So a worker can build its own copy,
/// catch up and take blocks from the same round, and the answer is the same on any number of workers.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  [[nodiscard]] virtual Round round() const = 0;
  [[nodiscard]] virtual Vector runBlock(Index block) const = 0;
  /// Takes the results of the whole round, in block order, and moves to the next round.
  virtual void absorb(BlockResults results) = 0;
};

/// A job made of other jobs, each chosen once the one before has finished.
class Sequence : public Job {
 public:
  [[nodiscard]] Round round() const final { return current_ != nullptr ? current_->round() : Round{}; }
  [[nodiscard]] Vector runBlock(Index block) const final { return current_->runBlock(block); }

  void absorb(BlockResults results) final {
    current_->absorb(std::move(results));
    begin(current_);
  }

 protected:
  void begin(Job* first) {
    current_ = first;
    while (current_ != nullptr && current_->round().blocks == 0) current_ = after(current_);
  }

  /// The job that follows `finished`, or null at the end.
  virtual Job* after(const Job* finished) = 0;

 private:
  Job* current_ = nullptr;
};

inline void runToEnd(Job& job) {
  for (Index blocks = job.round().blocks; blocks > 0; blocks = job.round().blocks) {
    BlockResults results;
    for (Index block = 0; block < blocks; ++block) results.push_back(job.runBlock(block));
    job.absorb(std::move(results));
  }
}

}  // namespace credence
