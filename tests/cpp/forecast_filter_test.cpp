#include <gtest/gtest.h>

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "forecast/smoother.hpp"
#include "kernels/random.hpp"
#include "kernels/special.hpp"

namespace credence::forecast {
namespace {

struct Case {
  const char* name;
  bool uneven;
  double frequency;
  double damping;
  Seasons seasons;
};

Matrix regressorsAt(const Vector& positions) {
  Matrix values(2, positions.size());
  values << positions.array().sin().transpose(), positions.array().cos().transpose();
  return values;
}

/// The same model as a Gaussian process, with each kernel written from its textbook form.
class DenseProcess {
 public:
  DenseProcess(Basis basis, const Vector& logScales, double start, double breakAt)
      : basis_(std::move(basis)), scales_(logScales.array().exp()), start_(start), breakAt_(breakAt) {}

  [[nodiscard]] double level(double s, double t) const {
    const double first = std::min(s, t) - start_;
    const double last = std::max(s, t) - start_;
    return kStartingLevelVariance + (std::min(s, t) >= breakAt_ ? kBreakVariance : 0) +
           square(scales_[kDrift]) * first * last + square(scales_[kWander]) * first +
           square(scales_[kBend]) * first * first * (3 * last - first) / 6;
  }

  [[nodiscard]] double signal(double s, double t) const {
    const double lag = std::abs(s - t);
    const double damping = scales_[kSwingDamping];
    const auto turn = std::sqrt(std::complex<double>(square(scales_[kSwingFrequency]) - square(damping), 1e-30));
    const double swing =
        std::exp(-damping * lag) * (std::cos(turn * lag) + damping * std::sin(turn * lag) / turn).real();
    double sum = level(s, t) + square(scales_[kSwing]) * swing +
                 square(scales_[kWiggle]) * std::exp(-lag / scales_[kWiggleTime]) +
                 square(scales_[kAcceleration]) * s * (s - start_) * t * (t - start_) / square(2 * start_);
    sum += square(scales_[kEffect]) * std::sin(s) * std::sin(t) +
           square(scales_[kHolidayEffect]) * std::cos(s) * std::cos(t);
    for (Index index = 0; const Season& season : basis_.seasons) {
      const auto scale = [&](SeasonScaleIndex which) { return scales_[seasonScale(index, which)]; };
      for (const int k : season.harmonics) {
        const double fixed = square(scale(kAmplitude) / std::pow(scale(kAmplitudeFall), std::log2(k)));
        const double rate = square(scale(kSeasonWander) / std::pow(scale(kSeasonWanderFall), std::log2(k)));
        sum += (fixed + rate * (std::min(s, t) - start_)) * std::cos(2 * std::numbers::pi * k * lag / season.period);
      }
      ++index;
    }
    return sum;
  }

  [[nodiscard]] double noise() const { return square(scales_[kNoise]) + kLeastNoiseVariance; }

 private:
  Basis basis_;
  Vector scales_;
  double start_;
  double breakAt_;
};

class StateSpace : public testing::TestWithParam<Case> {
 protected:
  static constexpr Index kCount = 45;
  static constexpr Index kBreakAt = 20;

  void SetUp() override {
    const Case& given = GetParam();
    Random random(5, Stream::forecast);
    // Both kinds of timeline have repeated times and holes.
    for (Index t = kCount - 2; t >= 0; --t) {
      const double gap = t % 7 == 3 ? 0 : 0.5 + 2.5 * random.uniform();
      positions[t] = positions[t + 1] - (given.uneven ? gap : std::round(gap));
    }
    for (double& value : values) value = random.normal();
    basis = {given.seasons, !given.uneven, -positions[0], {kEffect, kHolidayEffect}};
    logScales.resize(scaleCount(std::ssize(given.seasons)));
    for (double& logScale : logScales) logScale = -1 + 0.5 * random.normal();
    logScales[kBend] = -4;
    logScales[kWiggleTime] = 1;
    logScales[kSwingFrequency] = std::log(given.frequency);
    logScales[kSwingDamping] = std::log(given.damping);
  }

  [[nodiscard]] Timeline timeline() const {
    Timeline made(positions, positions[0], basis, regressorsAt(positions));
    made.oddities[kBreakAt] = Oddity::kBreak;
    return made;
  }

  [[nodiscard]] DenseProcess dense() const { return {basis, logScales, positions[0], positions[kBreakAt]}; }

  [[nodiscard]] Vector covarianceWith(double time) const {
    return positions.unaryExpr([&](double position) { return dense().signal(position, time); });
  }

  [[nodiscard]] Eigen::LLT<Matrix> cholesky() const {
    Matrix covariance = dense().noise() * Matrix::Identity(kCount, kCount);
    for (Index j = 0; j < kCount; ++j) covariance.col(j) += covarianceWith(positions[j]);
    return covariance.llt();
  }

  Vector positions = Vector::Zero(kCount);
  Vector values = Vector(kCount);
  Basis basis;
  Vector logScales;
};

TEST_P(StateSpace, HasTheDenseLikelihood) {
  const auto factor = cholesky();
  const double expected =
      -(values.dot(factor.solve(values)) + kCount * kLogTwoPi) / 2 - factor.matrixLLT().diagonal().array().log().sum();
  const Timeline past = timeline();
  EXPECT_NEAR(Likelihood(past, values).at(logScales), expected, 1e-8);
}

TEST_P(StateSpace, HasTheDensePredictions) {
  const Vector ahead{{1, 2, 2, 9, 30}};
  const Timeline past = timeline();
  const Timeline future(ahead, 0, basis, regressorsAt(ahead));
  const Dynamics dynamics = Dynamics::of(past, logScales);
  Filter filter(dynamics);
  filter.read(past, dynamics, values);
  const std::vector<Moments> predictions = filter.predict(future, Dynamics::of(future, logScales));
  const auto factor = cholesky();
  for (Index i = 0; i < ahead.size(); ++i) {
    const Vector link = covarianceWith(ahead[i]);
    const double variance = dense().signal(ahead[i], ahead[i]) + dense().noise() - link.dot(factor.solve(link));
    EXPECT_NEAR(predictions[i].mean, link.dot(factor.solve(values)), 1e-8);
    EXPECT_NEAR(predictions[i].variance, variance, 1e-8 * variance);
  }
}

TEST_P(StateSpace, SmoothsToTheDensePosteriorMean) {
  const Timeline past = timeline();
  Smoother smoother(logScales);
  smoother.read(past, values);
  smoother.goBack(0);
  const Matrix states = smoother.goForward(0);
  const Vector weights = cholesky().solve(values);
  for (Index t = 0; t < kCount; ++t) {
    const Vector link = positions.unaryExpr([&](double position) { return dense().level(position, positions[t]); });
    EXPECT_NEAR(states(kLevel, t), link.dot(weights), 1e-8);
    EXPECT_NEAR(states.col(t).dot(past.loadings.col(t)), covarianceWith(positions[t]).dot(weights), 1e-8);
  }
}

TEST_P(StateSpace, HasTheDenseSurprises) {
  const Timeline past = timeline();
  const Surprises surprises = surprisesOf(past, Dynamics::of(past, logScales), values);
  const auto factor = cholesky();
  const auto zOf = [&](const Vector& shape) {
    return shape.dot(factor.solve(values)) / std::sqrt(shape.dot(factor.solve(shape)));
  };
  for (Index t = 0; t < kCount; ++t) {
    Vector step = Vector::Zero(kCount);
    step.tail(kCount - t).setOnes();
    EXPECT_NEAR(surprises.outlier[t].z, zOf(Vector::Unit(kCount, t)), 1e-7);
    EXPECT_NEAR(surprises.shift[t].z, zOf(step), 1e-7);
  }
}

TEST_P(StateSpace, SkipsAnOutlierAsIfItWereAbsent) {
  constexpr Index kSkipped = 30;
  Timeline past = timeline();
  const double whole = Likelihood(past, values).at(logScales);
  const Vector column = cholesky().solve(Vector::Unit(kCount, kSkipped));
  const double givenTheOthers = normalLogDensity(column.dot(values) / column[kSkipped], 1 / column[kSkipped]);
  past.oddities[kSkipped] = Oddity::kOutlier;
  EXPECT_NEAR(Likelihood(past, values).at(logScales), whole - givenTheOthers, 1e-8);
}

TEST_P(StateSpace, HasTheGradientOfFiniteDifferences) {
  constexpr double kNudge = 1e-5;
  Timeline past = timeline();
  past.oddities[30] = Oddity::kOutlier;
  Likelihood likelihood(past, values);
  Vector gradient;
  EXPECT_EQ(likelihood.at(logScales, gradient), likelihood.at(logScales));
  for (Index i = 0; i < logScales.size(); ++i) {
    const Vector nudge = kNudge * Vector::Unit(logScales.size(), i);
    const double expected = (likelihood.at(logScales + nudge) - likelihood.at(logScales - nudge)) / (2 * kNudge);
    EXPECT_NEAR(gradient[i], expected, 1e-6 * (1 + std::abs(expected))) << "scale " << i;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Forecast, StateSpace,
    testing::Values(Case{"Cycle", false, 0.6, 0.1, {}}, Case{"Overdamped", true, 0.05, 0.4, {}},
                    Case{"CriticallyDamped", true, 0.2, 0.2, {}},
                    Case{"Monthly", false, 0.1, 0.3, {{"year", 12, {1, 2, 3, 4, 5, 6}}}},
                    Case{"TwoSeasons", true, 0.9, 0.2, {{"day", 4, {1, 2}}, {"week", 28, {1, 2, 3, 5}}}}),
    [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace credence::forecast
