#pragma once

#include <utility>
#include <vector>

#include "core/job.hpp"
#include "inference/proposal.hpp"
#include "inference/uncertain_lines.hpp"

namespace credence {

/// Fits a normal approximation to the posterior along the few lines on which that is lopsided.
///
/// A level with no events has a wall on one side and only the prior on the other. Any normal fitted by curvature is far
/// too narrow for that, so the posterior along each such line is simply evaluated on a grid. The normal is then widened
/// to match or, where many such losses would multiply, bent into the posterior's own shape.
class SkewFit final : public Job {
 public:
  SkewFit(const RowTarget& target, Normal normal);

  [[nodiscard]] Round round() const override { return {"Preparing to sample", std::ssize(lines_)}; }
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  [[nodiscard]] const Normal& normal() const { return normal_; }
  [[nodiscard]] const std::vector<Bend>& bends() const { return bends_; }

 private:
  /// The posterior along a line, at the centres of even cells. Its greatest height is 1.
  struct Profile {
    double low;
    double high;
    Vector heights;

    [[nodiscard]] double width() const { return (high - low) / static_cast<double>(heights.size()); }
    [[nodiscard]] double at(Index cell) const { return low + (static_cast<double>(cell) + 0.5) * width(); }
    /// The mean and sd of a normal that covers it.
    [[nodiscard]] std::pair<double, double> cover() const;
  };

  [[nodiscard]] Profile profileOf(const Vector& line, double low, double high, Index pairs) const;
  [[nodiscard]] bool isBent(const UncertainLine& line) const { return mayBend_ && line.isSeparate; }

  const RowTarget& target_;
  Normal normal_;
  std::vector<UncertainLine> lines_;
  bool mayBend_;
  std::vector<Bend> bends_;
};

}  // namespace credence
