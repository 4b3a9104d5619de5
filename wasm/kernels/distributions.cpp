#include "kernels/distributions.hpp"

#include <unsupported/Eigen/SpecialFunctions>

namespace credence {

double fUpperTail(double f, double degreesAbove, double degreesBelow) {
  constexpr double kAsGoodAsInfinite = 1e5;
  if (!(f > 0)) return 1;
  if (degreesBelow > kAsGoodAsInfinite) return Eigen::numext::igammac(degreesAbove / 2, degreesAbove * f / 2);
  return Eigen::numext::betainc(degreesBelow / 2, degreesAbove / 2, degreesBelow / (degreesBelow + degreesAbove * f));
}

}  // namespace credence
