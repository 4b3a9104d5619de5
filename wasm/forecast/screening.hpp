#pragma once

#include <vector>

#include "forecast/search.hpp"

namespace credence::forecast {

/// How many sds from what the others suggest a reading must lie to be an oddity.
inline constexpr double kOddSds = 5;

/// Looks for outliers and breaks under a first fit, with a block for each stretch of the series.
///
/// This stands for noise with heavy tails, whose posterior either takes a reading as it is or all but ignores it.
/// Making that choice once keeps the filter Gaussian and its gradient exact.
class Screening final : public Job {
 public:
  Screening(const Series& series, const Weighed& fit);

  [[nodiscard]] Round round() const override;
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  /// An entry for each reading, the oddities known before included.
  [[nodiscard]] const std::vector<Oddity>& oddities() const { return oddities_; }
  /// Whether the new ones so swayed the fit that they may have hidden others.
  [[nodiscard]] bool wereGross() const { return wereGross_; }

 private:
  const Series* series_;
  Weighed fit_;
  Index stretch_;
  std::vector<Oddity> oddities_;
  bool isDone_ = false;
  bool wereGross_ = false;
};

/// Names the outliers and the breaks of a series whose readings were taken at `times`.
void noteOddities(const Series& series, const Vector& times, Notes& notes);

}  // namespace credence::forecast
