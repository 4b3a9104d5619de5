#include "families/normal.hpp"
#include "kernels/distributions.hpp"

namespace credence::families {
namespace {

/// With ν = 1 + e^t degrees of freedom, so that there is always a mean.
template <class T>
struct Student {
  static constexpr int kShapes = 2;

  explicit Student(const std::array<T, 2>& logs)
      : logExcess(logs[1]),
        inverseSigma(simd::exp(-logs[0])),
        nu(simd::exp(logs[1]) + 1.0),
        inverseNu(simd::reciprocal(nu)) {
    const T half = 0.5 * nu;
    logHeight = half * simd::log1p(inverseNu) + simd::stirlingError(half + 0.5) - simd::stirlingError(half) - logs[0];
  }

  static Statistics statistics(double y, double /*trials*/) { return {y, 0}; }
  static double constant(const Statistics& /*y*/) { return -0.5 * (1 + kLogTwoPi); }

  [[nodiscard]] T logDensity(const StatisticPairs& y, const T& eta) const {
    const T score = (y[0] - eta) * inverseSigma;
    return logHeight - 0.5 * (nu + 1.0) * simd::log1p(score * score * inverseNu);
  }

  [[nodiscard]] T logTail(const StatisticPairs& y, const T& eta, Side side) const {
    const auto below = [](double score, double t, Index) { return logStudentBelow(1 + std::exp(t), score); };
    return simd::differenced<T>(below, static_cast<double>(side) * ((eta - y[0]) * inverseSigma), logExcess);
  }

  [[nodiscard]] StatisticPairs moments(Pair eta) const {
    // Every posterior allows ν ≤ 2, where the variance is infinite. This keeps it a usable measure of spread.
    const Pair degrees = simd::max(nu, simd::splat(2.5));
    return {eta, degrees / ((degrees - 2) * inverseSigma * inverseSigma)};
  }

  double simulate(Pair eta, double /*trials*/, Random& random) const {
    double score = 0;
    random.student(nu[0], &score, 1, 1);
    return eta[0] + score / inverseSigma[0];
  }

  T logExcess;
  T inverseSigma;
  T nu;
  T inverseNu;
  T logHeight;
};

}  // namespace

FamilyEntry student() {
  return {.name = "student",
          .label = "Student-t",
          .kind = "a measurement with outliers",
          .equation = R"(\operatorname{Student}(\nu, \eta_i, \sigma))",
          .shapes = {noiseShape("the scale of the scatter around the fit"),
                     {.name = "nu",
                      .symbol = "\\nu",
                      .meaning = "the degrees of freedom: the fewer, the more outliers",
                      .floor = 1,
                      .priorShape = 2,
                      .priorMean = 20}},
          .locate = locateNormal,
          .distribution = distributionOf<Student>()};
}

}  // namespace credence::families
