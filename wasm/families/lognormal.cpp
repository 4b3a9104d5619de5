#include "families/normal.hpp"

namespace credence::families {
namespace {

template <class T>
struct Lognormal : NormalFormulas<T> {
  using NormalFormulas<T>::NormalFormulas;

  static Statistics statistics(double y, double /*trials*/) { return {std::log(y), 0}; }
  static double constant(const Statistics& y) { return -0.5 * kLogTwoPi - y[0]; }

  [[nodiscard]] StatisticPairs moments(Pair eta) const {
    const Pair variance = 1 / (this->inverseSigma * this->inverseSigma);
    const Pair mean = simd::exp(eta + variance / 2);
    return {mean, mean * mean * (simd::exp(variance) - 1)};
  }

  double simulate(Pair eta, double /*trials*/, Random& random) const {
    return std::exp(eta[0] + random.normal() / this->inverseSigma[0]);
  }
};

}  // namespace

FamilyEntry lognormal() {
  return {.name = "lognormal",
          .label = "lognormal",
          .kind = "a positive amount with a long tail",
          .support = Support::positive,
          .link = Link::log,
          .ratioOf = "median",
          .equation = R"(\operatorname{Lognormal}(\eta_i, \sigma^2))",
          .shapes = {noiseShape("the sd of the log of the response around the fit")},
          .isNormal = true,
          .locate = locateNormal,
          .distribution = distributionOf<Lognormal>()};
}

}  // namespace credence::families
