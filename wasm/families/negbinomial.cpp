#include "families/counts.hpp"

namespace credence::families {
namespace {

/// With mean μ = e^η and variance μ + κ²μ², where φ = 1 / κ². It works with the log odds of μ against φ, so a huge η
/// never overflows, and it tends smoothly to Poisson as κ → 0.
template <class T>
struct NegativeBinomial : CountFormulas {
  static constexpr int kShapes = 1;

  explicit NegativeBinomial(const std::array<T, 1>& logs)
      : logKappaSquared(2.0 * logs[0]),
        kappaSquared(simd::exp(logKappaSquared)),
        phi(simd::exp(-logKappaSquared)),
        stirlingAtPhi(simd::stirlingError(phi)) {}

  [[nodiscard]] T logDensity(const StatisticPairs& y, const T& eta) const {
    const simd::Chances<T> chances(eta + logKappaSquared);
    return y[0] * chances.logP + phi * chances.logQ;
  }

  [[nodiscard]] Pair logDensityAtMean(const StatisticPairs& y, Pair eta, Pair mean) const {
    return y[0] * (eta + logKappaSquared) - (y[0] + phi) * simd::log1p(mean * kappaSquared);
  }

  /// The log of the binomial coefficient, less the constant.
  [[nodiscard]] T countTerm(Pair y) const {
    return y * simd::log1p(1 / simd::max(y, simd::splat(1)) * phi) + (phi - 0.5) * simd::log1p(y * kappaSquared) +
           simd::stirlingError(phi + y) - stirlingAtPhi;
  }

  [[nodiscard]] StatisticPairs moments(Pair eta) const {
    const Pair mean = simd::exp(eta);
    return {mean, mean + kappaSquared * mean * mean};
  }

  double simulate(Pair eta, double /*trials*/, Random& random) const {
    return random.poisson(simd::exp(eta)[0] * kappaSquared[0] * random.gamma(phi[0]));
  }

  T logKappaSquared;
  T kappaSquared;
  T phi;
  T stirlingAtPhi;
};

}  // namespace

FamilyEntry negbinomial() {
  return {.name = "negbinomial",
          .label = "negative binomial",
          .kind = "a count with extra spread",
          .support = Support::count,
          .link = Link::log,
          .ratioOf = "rate",
          .equation = R"(\operatorname{NegativeBinomial}(\text{mean } e^{\eta_i}, \text{ overdispersion } \kappa))",
          .shapes = {{.name = "overdispersion",
                      .symbol = "\\kappa",
                      .meaning = "the spread beyond Poisson's, as a share of the mean"}},
          .locate = locateRate,
          .distribution = distributionOf<NegativeBinomial>()};
}

}  // namespace credence::families
