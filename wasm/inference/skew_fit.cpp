#include "inference/skew_fit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/factor.hpp"
#include "kernels/products.hpp"
#include "kernels/simd.hpp"

namespace credence {
namespace {

constexpr Index kPairs = 32;
/// In the normal's sd.
constexpr double kReach = 16;
constexpr int kMostZooms = 8;
constexpr double kNegligibleHeight = 1e-4;
/// Widening loses a quarter of the draws on each line, and bending at most half of them in all.
constexpr Index kFewestBends = 3;

}  // namespace

SkewFit::SkewFit(const RowTarget& target, Normal normal)
    : target_(target),
      normal_(std::move(normal)),
      lines_(findUncertainLines(target, normal_.spread)),
      mayBend_(std::ranges::count_if(lines_, &UncertainLine::isSeparate) >= kFewestBends) {}

SkewFit::Profile SkewFit::profileOf(const Vector& line, double low, double high, Index pairs) const {
  Profile profile{low, high, Vector(2 * pairs)};
  const Vector move = multiply(normal_.spread, line);
  const Vector distances = profile.width() * Vector::LinSpaced(pairs, 0.5, static_cast<double>(pairs) - 0.5);
  const Matrix sides =
      target_.mirroredLogDensities(normal_.mean + (low + high) / 2 * move, multiplyTransposed(distances, move));
  for (Index k = 0; k < pairs; ++k) {
    profile.heights[pairs + k] = sides(k, 0);
    profile.heights[pairs - 1 - k] = sides(k, 1);
  }
  profile.heights = simd::expMinus(profile.heights, profile.heights.maxCoeff());
  return profile;
}

std::pair<double, double> SkewFit::Profile::cover() const {
  const auto moment = [&](double about, int power) {
    double total = 0;
    for (Index k = 0; k < heights.size(); ++k) total += heights[k] * std::pow(at(k) - about, power);
    return total / heights.sum();
  };
  const double mean = moment(0, 1);
  const double sd = std::sqrt(moment(mean, 2));
  // The long tail of half a normal needs about a third more than its sd, and its skewness is 1.
  const double skewness = moment(mean, 3) / (sd * sd * sd);
  const bool isLopsided = sd > kReach / kPairs && std::abs(skewness) > 0.4;
  if (!isLopsided) return {0, 1};
  return {mean, sd * (1 + 0.3 * std::min(skewness * skewness, 1.5))};
}

/// A profile's heights, then its two ends.
Vector SkewFit::runBlock(Index block) const {
  const UncertainLine& line = lines_[block];
  Profile profile = profileOf(line.direction, -kReach, kReach, kPairs);
  // The normal can be far too narrow, so the grid grows until it holds the posterior.
  const auto spills = [&] {
    return std::max(profile.heights[0], profile.heights[2 * kPairs - 1]) > 100 * kNegligibleHeight;
  };
  for (int zoom = 0; zoom < kMostZooms && spills(); ++zoom) {
    profile = profileOf(line.direction, 3 * profile.low, 3 * profile.high, kPairs);
  }
  if (isBent(line)) {
    Index first = 0;
    Index last = 2 * kPairs - 1;
    while (profile.heights[first] < kNegligibleHeight) ++first;
    while (profile.heights[last] < kNegligibleHeight) --last;
    profile = profileOf(line.direction, profile.at(first - 1), profile.at(last + 1), 2 * kPairs);
  }
  Vector packed(profile.heights.size() + 2);
  packed << profile.heights, profile.low, profile.high;
  return packed;
}

void SkewFit::absorb(BlockResults results) {
  const auto profileAt = [&](std::size_t k) {
    const Index cells = results[k].size() - 2;
    return Profile{results[k][cells], results[k][cells + 1], results[k].head(cells)};
  };
  const Index d = target_.dimension();
  Matrix covariance = Matrix::Identity(d, d);
  Vector shift = Vector::Zero(d);
  for (std::size_t k = 0; k < lines_.size(); ++k) {
    if (isBent(lines_[k])) continue;
    const Vector& line = lines_[k].direction;
    const auto [mean, sd] = profileAt(k).cover();
    shift += mean * line;
    covariance += multiplyTransposed((sd * sd - 1) * line, line);
  }
  // It turns the coordinates too, and the bent lines with them.
  const Matrix widening = upperRoot(covariance);
  for (std::size_t k = 0; k < lines_.size(); ++k) {
    if (!isBent(lines_[k])) continue;
    const Profile profile = profileAt(k);
    Vector turned = Vector::Zero(d);
    addTransposedProduct(widening, lines_[k].direction, turned);
    shift += bends_.emplace_back(turned.normalized(), profile.low, profile.high, profile.heights).centre() *
             lines_[k].direction;
  }
  addProduct(normal_.spread, shift, normal_.mean);
  normal_.spread = multiply(normal_.spread, widening);
  lines_.clear();
}

}  // namespace credence
