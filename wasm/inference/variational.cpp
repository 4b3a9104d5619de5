#include "inference/variational.hpp"

#include "kernels/factor.hpp"
#include "kernels/gram.hpp"
#include "kernels/products.hpp"

namespace credence {
namespace {

constexpr int kMostPasses = 10;
constexpr double kSmallGain = 0.01;

ExpansionRequest averagedOver(const Vector& mean, const Matrix& factor, Index coefficients) {
  return {.point = mean, .spread = invertUpper(factor.topLeftCorner(coefficients, coefficients))};
}

}  // namespace

VariationalFit::VariationalFit(const RowTarget& target, const Mode& mode)
    : ExpansionJob(target, "Preparing to sample", averagedOver(mode.point, mode.factor, target.leadingCoefficients())),
      mean_(mode.point),
      factor_(mode.factor),
      trialFactor_(mode.factor) {}

Normal VariationalFit::normal() const { return {mean_, invertUpper(factor_)}; }

std::optional<ExpansionRequest> VariationalFit::next(const ExpansionRequest& asked, const Expansion& found) {
  const double bound = found.value - 0.5 * asked.spread.squaredNorm() + asked.spread.diagonal().array().log().sum();
  const double gain = bound - bound_;
  if (gain > 0 && found.precision.allFinite()) {
    mean_ = asked.point;
    factor_ = trialFactor_;
    bound_ = bound;
    expansion_ = found;
  } else {
    share_ /= 2;
  }
  if (expansion_.precision.size() == 0 || passes() >= kMostPasses || std::abs(gain) < kSmallGain) return std::nullopt;
  return tryStep();
}

ExpansionRequest VariationalFit::tryStep() {
  Matrix precision = share_ * expansion_.precision;
  if (share_ < 1) addSymmetricProduct((1 - share_) * factor_, factor_, precision);
  trialFactor_ = factorPrecision(precision, target().coefficients());
  const Vector mean = mean_ + share_ * solveFactored(trialFactor_, expansion_.gradient);
  return averagedOver(mean, trialFactor_, target().leadingCoefficients());
}

}  // namespace credence
