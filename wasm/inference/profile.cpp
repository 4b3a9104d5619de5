#include "inference/profile.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "kernels/products.hpp"
#include "kernels/simd.hpp"

namespace credence {

Profile::Profile(const RowTarget& target, Vector centre, Vector line)
    : target_(target), centre_(std::move(centre)), line_(std::move(line)) {
  begin(sweep(16));
}

Job* Profile::sweep(Index pairs) {
  const auto count = static_cast<double>(pairs);
  const Vector distances = (high_ - low_) / (2 * count) * Vector::LinSpaced(pairs, 0.5, count - 0.5);
  sweep_ = std::make_unique<SweepJob>(target_, "Following a lopsided parameter", centre_ + (low_ + high_) / 2 * line_,
                                      multiplyTransposed(distances, line_));
  return sweep_.get();
}

Job* Profile::after(const Job* /*finished*/) {
  constexpr double kNegligibleDrop = 7;
  Vector heights(sweep_->logDensities().size());
  heights << sweep_->logDensities().col(1).reverse(), sweep_->logDensities().col(0);
  heights.array() -= heights.maxCoeff();
  if (std::exchange(isFine_, true)) {
    interpolate(heights);
    return nullptr;
  }
  Index first = 0;
  Index last = heights.size() - 1;
  if (!(std::max(heights[first], heights[last]) < 2 - kNegligibleDrop)) return nullptr;
  while (heights[first + 1] < -kNegligibleDrop) ++first;
  while (heights[last - 1] < -kNegligibleDrop) --last;
  const double width = (high_ - low_) / static_cast<double>(heights.size());
  high_ = low_ + (static_cast<double>(last) + 0.5) * width;
  low_ += (static_cast<double>(first) + 0.5) * width;
  return sweep(24);
}

/// By the cubic through each four log heights.
void Profile::interpolate(const Vector& heights) {
  constexpr Index kParts = 32;
  const double width = (high_ - low_) / static_cast<double>(heights.size());
  low_ += 1.5 * width;
  high_ -= 1.5 * width;
  logMasses_.resize(kParts * (heights.size() - 3));
  for (Index cell = 0; cell < logMasses_.size(); ++cell) {
    const auto around = heights.segment<4>(cell / kParts);
    const double t = (static_cast<double>(cell % kParts) + 0.5) / kParts;
    const Eigen::Vector4d lagrange(-t * (t - 1) * (t - 2) / 6, (t + 1) * (t - 1) * (t - 2) / 2,
                                   -(t + 1) * t * (t - 2) / 2, (t + 1) * t * (t - 1) / 6);
    // Over a cliff, a cubic overshoots.
    logMasses_[cell] = std::min(lagrange.dot(around), std::max(around[1], around[2]) + 1);
  }
  cumulative_ = simd::expMinus(logMasses_, 0);
  logMasses_.array() -= std::log(cumulative_.sum());
  std::partial_sum(cumulative_.begin(), cumulative_.end(), cumulative_.begin());
}

double Profile::draw(Random& random, double& place) const {
  const double below = random.uniform() * cumulative_[cumulative_.size() - 1];
  const Index cell = std::lower_bound(cumulative_.begin(), cumulative_.end() - 1, below) - cumulative_.begin();
  const double width = (high_ - low_) / static_cast<double>(cumulative_.size());
  place = low_ + (static_cast<double>(cell) + random.uniform()) * width;
  return logMasses_[cell] - std::log(width);
}

}  // namespace credence
