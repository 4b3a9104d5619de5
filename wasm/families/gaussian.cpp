#include "families/normal.hpp"

namespace credence::families {
namespace {

template <class T>
struct Gaussian : NormalFormulas<T> {
  using NormalFormulas<T>::NormalFormulas;

  static Statistics statistics(double y, double /*trials*/) { return {y, 0}; }
  static double constant(const Statistics& /*y*/) { return -0.5 * kLogTwoPi; }

  [[nodiscard]] StatisticPairs moments(Pair eta) const { return {eta, 1 / (this->inverseSigma * this->inverseSigma)}; }

  double simulate(Pair eta, double /*trials*/, Random& random) const {
    return eta[0] + random.normal() / this->inverseSigma[0];
  }
};

}  // namespace

FamilyEntry gaussian() {
  return {.name = "gaussian",
          .label = "normal",
          .kind = "a measurement",
          .equation = R"(\operatorname{Normal}(\eta_i, \sigma^2))",
          .shapes = {noiseShape("the sd of the scatter around the fit")},
          .isNormal = true,
          .locate = locateNormal,
          .distribution = distributionOf<Gaussian>()};
}

}  // namespace credence::families
