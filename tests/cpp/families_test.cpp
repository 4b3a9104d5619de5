#include <gtest/gtest.h>

#include <cmath>

#include "random_data.hpp"

namespace credence {
namespace {

class EachFamily : public testing::TestWithParam<const char*> {
 protected:
  // An odd number of rows, in more than one chunk.
  Model model = simulatedModel(GetParam(), 1201, 3);
  Vector point = 0.3 * normalMatrix(model.dimension(), 1, 5);
};

TEST_P(EachFamily, GradientAndHessianMatchFiniteDifferences) {
  constexpr double kStep = 1e-5;
  Expansion exact = model.expandRows({point}, {0, model.rows()});
  model.complete(point, exact);
  Vector gradient;
  EXPECT_NEAR(model.logDensity(point, gradient), exact.value, 1e-9);
  EXPECT_LT((gradient - exact.gradient).norm(), 1e-9);
  for (Index j = 0; j < point.size(); ++j) {
    const Vector step = kStep * Vector::Unit(point.size(), j);
    Vector above;
    Vector below;
    const double rise = model.logDensity(point + step, above) - model.logDensity(point - step, below);
    EXPECT_NEAR(rise / (2 * kStep), exact.gradient[j], 1e-5);
    for (Index i = 0; i <= j; ++i) EXPECT_NEAR((below[i] - above[i]) / (2 * kStep), exact.precision(i, j), 1e-4);
  }
}

TEST_P(EachFamily, MirroredSweepsMatchSingleEvaluations) {
  Vector gradient;
  for (const double length : {0.1, 9.0}) {
    const Matrix steps = length * normalMatrix(11, model.dimension(), 6);
    const Matrix swept = model.mirroredLogDensities(point, steps);
    for (Index k = 0; k < steps.rows(); ++k) {
      EXPECT_NEAR(swept(k, 0) / model.logDensity(point + steps.row(k).transpose(), gradient), 1, 1e-11);
      EXPECT_NEAR(swept(k, 1) / model.logDensity(point - steps.row(k).transpose(), gradient), 1, 1e-11);
    }
  }
}

TEST_P(EachFamily, RowsAddUpToTheLogDensity) {
  const Observations& data = model.data();
  const Vector eta = data.offset + data.z * point.head(3);
  const Vector logScale = Vector::Constant(1, model.scale().isFree() ? point[3] : 0);
  double total = model.logPrior(point);
  for (Index i = 0; i < model.rows(); ++i) {
    total += model.family().logDensities(data.y[i], data.trials[i], eta.segment(i, 1), logScale)[0];
  }
  Vector gradient;
  EXPECT_NEAR(total, model.logDensity(point, gradient), 1e-8);
}

TEST_P(EachFamily, DensityHasMassOneAndTheStatedMoments) {
  const Family& family = model.family();
  const bool isContinuous = family.link() == Link::identity;
  const double trials = model.data().trials[0];
  const double spacing = isContinuous ? 0.05 : 1;
  const Vector eta = Vector::Constant(1, 1.2);
  const Vector logScale = Vector::Constant(1, -0.3);
  const double mean = trials * family.means(eta)[0];
  Eigen::Array3d moments = Eigen::Array3d::Zero();
  for (int k = isContinuous ? -400 : 0; k <= (family.link() == Link::logit ? trials : 400); ++k) {
    const double y = k * spacing;
    moments += spacing * std::exp(family.logDensities(y, trials, eta, logScale)[0]) *
               Eigen::Array3d(1, y, (y - mean) * (y - mean));
  }
  EXPECT_NEAR(moments[0], 1, 1e-11);
  EXPECT_NEAR(moments[1], mean, 1e-10);
  EXPECT_NEAR(moments[2], trials * family.variances(family.means(eta), logScale)[0], 1e-9);
}

INSTANTIATE_TEST_SUITE_P(Families, EachFamily,
                         testing::Values("gaussian", "bernoulli", "binomial", "poisson", "negbinomial"));

TEST(NegativeBinomial, TendsSmoothlyToPoisson) {
  const Vector eta = Vector::Constant(1, std::log(20));
  for (const double y : {0.0, 3.0, 31.0}) {
    const double poisson = familyNamed("poisson").logDensities(y, 1, eta, eta)[0];
    for (const double kappa : {1e-4, 1e-6, 1e-9, 1e-100}) {
      const double found = familyNamed("negbinomial").logDensities(y, 1, eta, Vector::Constant(1, std::log(kappa)))[0];
      EXPECT_NEAR(found - poisson, kappa * kappa * ((y - 20) * (y - 20) - y) / 2, 1e-12) << y << " " << kappa;
    }
  }
}

}  // namespace
}  // namespace credence
