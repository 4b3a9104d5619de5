#pragma once

#include <memory>

#include "inference/newton.hpp"

namespace credence {

/// Looks for a second mode. With a free scale, a prior that fights the data can give two: one that follows the data,
/// and one that follows the prior and calls the difference noise.
class RivalSearch final : public Sequence {
 public:
  RivalSearch(const RowTarget& target, Mode first);

  /// The highest that was found.
  [[nodiscard]] const Mode& mode() const { return best_; }
  /// Whether a second mode holds enough of the posterior to matter.
  [[nodiscard]] bool hasRival() const { return hasRival_; }

 private:
  Job* after(const Job* finished) override;
  Job* searchAgain();

  const RowTarget& target_;
  std::unique_ptr<Newton> newton_;
  int searches_ = 0;
  Mode best_;
  bool hasRival_ = false;
};

}  // namespace credence
