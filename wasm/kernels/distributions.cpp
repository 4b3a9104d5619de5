#include "kernels/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <unsupported/Eigen/SpecialFunctions>

#include "kernels/special.hpp"

namespace credence {
namespace {

constexpr double kNearUnderflow = 1e-290;
/// Past this a gamma variable's cube root is normal to six digits, and the exact series grows long.
constexpr double kNearlyNormalShape = 2e4;

double cubeRootScore(double shape, double x) {
  return (std::cbrt(x / shape) - 1 + 1 / (9 * shape)) * 3 * std::sqrt(shape);
}

/// That far out, a tail is the first term of its series.
double logGammaTail(double probability, double shape, double x) {
  if (probability > kNearUnderflow) return std::log(probability);
  return shape * std::log(std::max(x, kNearUnderflow)) - x - std::lgamma(shape) - std::log(std::abs(x - shape));
}

}  // namespace

double fUpperTail(double f, double degreesAbove, double degreesBelow) {
  constexpr double kAsGoodAsInfinite = 1e5;
  if (!(f > 0)) return 1;
  if (degreesBelow > kAsGoodAsInfinite) return Eigen::numext::igammac(degreesAbove / 2, degreesAbove * f / 2);
  return Eigen::numext::betainc(degreesBelow / 2, degreesAbove / 2, degreesBelow / (degreesBelow + degreesAbove * f));
}

double logGammaBelow(double shape, double x) {
  if (shape > kNearlyNormalShape) return logNormalCdf(cubeRootScore(shape, x));
  return logGammaTail(Eigen::numext::igamma(shape, x), shape, x);
}

double logGammaAbove(double shape, double x) {
  if (shape > kNearlyNormalShape) return logNormalCdf(-cubeRootScore(shape, x));
  return logGammaTail(Eigen::numext::igammac(shape, x), shape, x);
}

double logBetaBelow(double a, double b, double x) {
  const double probability = Eigen::numext::betainc(a, b, x);
  if (probability > kNearUnderflow) return std::log(probability);
  return a * std::log(std::max(x, kNearUnderflow)) + b * std::log1p(-x) + std::lgamma(a + b) - std::lgamma(a) -
         std::lgamma(b) - std::log(a - (a + b) * x);
}

double logStudentBelow(double degrees, double x) {
  const double logTail = logBetaBelow(degrees / 2, 0.5, degrees / (degrees + x * x)) - std::numbers::ln2;
  return x < 0 ? logTail : std::log1p(-std::exp(logTail));
}

double digamma(double x) { return Eigen::numext::digamma(x); }

double trigamma(double x) { return Eigen::numext::zeta(2.0, x); }

}  // namespace credence
