#pragma once

#include <limits>
#include <vector>

#include "core/linear_algebra.hpp"

namespace credence::forecast {

/// A record of a search's costly evaluations, which lets it be spread over several blocks.
///
/// Each block runs the search from its start, and what was evaluated before is read back. Once the block's allowance is
/// spent every value is NaN, on which the search soon gives up, and its result is not used.
class Evaluations {
 public:
  void rewind(Index allowance) {
    allowance_ = allowance;
    next_ = 0;
  }

  /// `compute` returns a value, and may write to `gradient`.
  double next(Vector& gradient, auto&& compute) {
    if (next_ == record_.size()) {
      if (--allowance_ < 0) return std::numeric_limits<double>::quiet_NaN();
      const double value = compute();
      record_.push_back({value, gradient});
    }
    gradient = record_[next_].gradient;
    return record_[next_++].value;
  }

  [[nodiscard]] bool wasCutShort() const { return allowance_ < 0; }
  void members(auto& each) { each(record_, allowance_); }

 private:
  struct Entry {
    double value = 0;
    Vector gradient;

    void members(auto& each) { each(value, gradient); }
  };

  std::vector<Entry> record_;
  std::size_t next_ = 0;
  Index allowance_ = std::numeric_limits<Index>::max();
};

}  // namespace credence::forecast
