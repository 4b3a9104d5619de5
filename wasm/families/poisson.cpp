#include "families/counts.hpp"

namespace credence::families {
namespace {

template <class T>
struct Poisson : CountFormulas {
  static constexpr int kShapes = 0;

  explicit Poisson(const std::array<T, 0>& /*logs*/) {}

  [[nodiscard]] T logDensity(const StatisticPairs& y, const T& eta) const {
    const T logRatio = eta - y[1];
    return y[0] * logRatio + (y[0] - simd::max(y[0], simd::splat(1)) * simd::exp(logRatio));
  }

  [[nodiscard]] Pair logDensityAtMean(const StatisticPairs& y, Pair eta, Pair mean) const {
    return y[0] * (eta - y[1]) + (y[0] - mean);
  }

  [[nodiscard]] StatisticPairs moments(Pair eta) const { return {simd::exp(eta), simd::exp(eta)}; }

  double simulate(Pair eta, double /*trials*/, Random& random) const { return random.poisson(simd::exp(eta)[0]); }
};

}  // namespace

FamilyEntry poisson() {
  return {.name = "poisson",
          .label = "Poisson",
          .kind = "a count",
          .support = Support::count,
          .link = Link::log,
          .ratioOf = "rate",
          .equation = R"(\operatorname{Poisson}(e^{\eta_i}))",
          .locate = locateRate,
          .distribution = distributionOf<Poisson>()};
}

}  // namespace credence::families
