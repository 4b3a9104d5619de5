#include "families/distribution_of.hpp"
#include "kernels/distributions.hpp"

namespace credence::families {
namespace {

/// With mean e^η and shape α = 1 / κ².
template <class T>
struct Gamma {
  static constexpr int kShapes = 1;

  explicit Gamma(const std::array<T, 1>& logs)
      : logKappa(logs[0]), alpha(simd::exp(-2.0 * logs[0])), logHeight(-logs[0] - simd::stirlingError(alpha)) {}

  static Statistics statistics(double y, double /*trials*/) { return {std::log(y), y}; }
  static double constant(const Statistics& y) { return -0.5 * kLogTwoPi - y[0]; }

  [[nodiscard]] T logDensity(const StatisticPairs& y, const T& eta) const {
    const T logRatio = y[0] - eta;
    return logHeight + alpha * (logRatio - simd::exp(logRatio) + 1.0);
  }

  [[nodiscard]] T logTail(const StatisticPairs& y, const T& eta, Side side) const {
    // In units of κ, so that a step of the differences is small however tight the distribution is.
    const T score = (y[0] - eta) * simd::exp(-logKappa);
    return simd::differenced<T>(side == Side::above ? tail<logGammaAbove> : tail<logGammaBelow>, score, logKappa);
  }

  template <double (*kLogTail)(double, double)>
  static double tail(double score, double logKappa, Index /*lane*/) {
    return kLogTail(std::exp(-2 * logKappa), std::exp(score * std::exp(logKappa) - 2 * logKappa));
  }

  [[nodiscard]] StatisticPairs moments(Pair eta) const {
    const Pair mean = simd::exp(eta);
    return {mean, mean * mean / alpha};
  }

  double simulate(Pair eta, double /*trials*/, Random& random) const {
    return std::exp(eta[0]) * random.gamma(alpha[0]) / alpha[0];
  }

  T logKappa;
  T alpha;
  T logHeight;
};

Location locate(const PlacingRows& rows) {
  const Vector logs = rows.responses.first - rows.offset;
  return {logWeightedSumExp(logs, rows.weights / rows.weights.sum())};
}

}  // namespace

FamilyEntry gamma() {
  return {.name = "gamma",
          .label = "gamma",
          .kind = "a positive amount",
          .support = Support::positive,
          .link = Link::log,
          .ratioOf = "mean",
          .equation = R"(\operatorname{Gamma}(\text{mean } e^{\eta_i}, \text{ sd } \kappa e^{\eta_i}))",
          .shapes = {{.name = "dispersion", .symbol = "\\kappa", .meaning = "the sd as a share of the mean"}},
          .locate = locate,
          .distribution = distributionOf<Gamma>()};
}

}  // namespace credence::families
