#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "inference/newton.hpp"

namespace credence {

/// Finds the posterior's mode: on large data, from the modes of ever larger parts of it.
class ModeSearch final : public Sequence {
 public:
  explicit ModeSearch(const RowTarget& target);

  [[nodiscard]] const Mode& mode() const { return newton_->mode(); }

 private:
  Job* after(const Job* finished) override;
  /// For the smallest thinned model, if any is left.
  [[nodiscard]] std::optional<double> thinnedTolerance() const;

  const RowTarget& target_;
  /// Ever smaller parts of large data. The mode of each is the start for the one before.
  std::vector<std::unique_ptr<RowTarget>> thinned_;
  std::unique_ptr<Newton> newton_;
};

}  // namespace credence
