// Every way of evaluating a model's log density gives the same function, for each family and wrapping.
#include <gtest/gtest.h>

#include <cmath>

#include "wrappings.hpp"

namespace credence {
namespace {

Expansion expand(const RowTarget& model, const Vector& point, const Matrix& spread = {}) {
  const ExpansionRequest request{.point = point, .spread = spread};
  Expansion sum = model.expandRows(request, {0, model.rows()});
  model.complete(request, sum);
  return sum;
}

void expectSame(const Expansion& got, const Expansion& want) {
  EXPECT_NEAR(got.value, want.value, 1e-11 * std::abs(want.value));
  EXPECT_LT((got.gradient - want.gradient).norm(), 1e-10 * want.gradient.norm());
  const auto upper = [](const Matrix& whole) { return Matrix(whole.triangularView<Eigen::Upper>()); };
  EXPECT_LT(upper(got.precision - want.precision).norm(), 1e-7 * upper(want.precision).norm());
}

class EachModel : public testing::TestWithParam<Wrapping> {
 protected:
  static constexpr Index kColumns = 3;

  // An odd number of rows, in more than one chunk.
  Design design = simulatedDesign(GetParam(), kChunkRows + 101, kColumns);
  Model model = modelOf(GetParam(), design);
  Vector point = 0.3 * normalMatrix(model.dimension(), 1, 5);
};

TEST_P(EachModel, GradientAndHessianMatchFiniteDifferences) {
  constexpr double kStep = 1e-3;
  // Some tails' own derivatives are central differences, which are right to the square of their step of 0.001.
  const double tolerance = GetParam().isCensored ? 1e-5 : 1e-8;
  const Expansion exact = expand(model, point);
  for (Index j = 0; j < point.size(); ++j) {
    double slope = 0;
    Vector curvatures = Vector::Zero(point.size());
    for (const auto& [steps, share] : {std::pair{1, 8}, {-1, -8}, {2, -1}, {-2, 1}}) {
      const Expansion moved = expand(model, point + steps * kStep * Vector::Unit(point.size(), j));
      slope += share * moved.value / (12 * kStep);
      curvatures -= share * moved.gradient / (12 * kStep);
    }
    EXPECT_NEAR(slope, exact.gradient[j], tolerance * exact.gradient.norm()) << j;
    const double largest = exact.precision.diagonal().cwiseAbs().maxCoeff();
    for (Index i = 0; i <= j; ++i)
      EXPECT_NEAR(curvatures[i], exact.precision(i, j), tolerance * largest) << i << ", " << j;
  }
}

TEST_P(EachModel, MirroredSweepsMatchSingleEvaluations) {
  const bool isSinglePrecision = GetParam().name() == "bernoulli";
  const double tolerance = isSinglePrecision ? 1e-6 : 1e-10;
  // Long steps in a shape, or in the log of sigma, would leave no density to compare.
  Vector farthest = Vector::Constant(model.dimension(), 0.3);
  farthest.head(kColumns).setConstant(GetParam().entry().isContinuous() ? 1 : 9);
  for (const Vector& lengths : {Vector(Vector::Constant(model.dimension(), 0.1)), farthest}) {
    const Matrix steps = normalMatrix(11, model.dimension(), 6) * lengths.asDiagonal();
    const Matrix swept = model.mirroredLogDensities(point, steps);
    for (Index k = 0; k < steps.rows(); ++k) {
      EXPECT_NEAR(swept(k, 0) / expand(model, point + steps.row(k).transpose()).value, 1, tolerance) << k;
      EXPECT_NEAR(swept(k, 1) / expand(model, point - steps.row(k).transpose()).value, 1, tolerance) << k;
    }
  }
}

TEST_P(EachModel, SweepsNeedNoColumns) {
  const Model bare = modelOf(GetParam(), simulatedDesign(GetParam(), 21, 0));
  if (bare.dimension() == 0) return;
  const Vector centre = 0.3 * normalMatrix(bare.dimension(), 1, 5);
  const Matrix steps = 0.3 * normalMatrix(11, bare.dimension(), 6);
  const Matrix swept = bare.mirroredLogDensities(centre, steps);
  for (Index k = 0; k < steps.rows(); ++k) {
    EXPECT_NEAR(swept(k, 0), expand(bare, centre + steps.row(k).transpose()).value, 1e-9) << k;
  }
}

TEST_P(EachModel, TheWhitenedDensityIsTheSameDensity) {
  const Matrix spread = (0.03 * normalMatrix(point.size(), point.size(), 7)).triangularView<Eigen::Upper>();
  const Vector whitened = normalMatrix(point.size(), 1, 8);
  const Expansion exact = expand(model, point + spread * whitened);
  const Vector want = spread.transpose() * exact.gradient;
  Vector gradient;
  // The rows are kept in single precision.
  EXPECT_NEAR(model.whitened(point, spread)->at(whitened, gradient), exact.value, 1e-7 * std::abs(exact.value));
  EXPECT_LT((gradient - want).norm(), 1e-5 * want.norm());
}

TEST_P(EachModel, MixingTheWeightsIsLikeMixingTheRows) {
  const Matrix each = 0.5 * normalMatrix(kColumns, kColumns, 7);
  Matrix mixing = Matrix::Identity(point.size(), point.size());
  for (Index j = 0; j < model.coefficients(); j += kColumns) mixing.block(j, j, kColumns, kColumns) = each;
  const Model unmixed = modelOf(GetParam(), design, mixing);
  for (DenseBlock& block : design.blocks) block.x *= each;
  const Model mixed = modelOf(GetParam(), design);

  for (const Matrix& averagedOver : {Matrix(), Matrix(0.1 * Matrix::Identity(kColumns, kColumns))}) {
    expectSame(expand(unmixed, point, averagedOver), expand(mixed, point, averagedOver));
  }
  const double tolerance = 1e-7 * std::abs(expand(mixed, point).value);
  const Matrix steps = 0.05 * normalMatrix(3, point.size(), 6);
  EXPECT_LT((unmixed.mirroredLogDensities(point, steps) - mixed.mirroredLogDensities(point, steps)).norm(), tolerance);
  const Matrix whitening = 0.05 * Matrix::Identity(point.size(), point.size());
  Vector gradient;
  EXPECT_NEAR(unmixed.whitened(point, whitening)->at(point, gradient),
              mixed.whitened(point, whitening)->at(point, gradient), tolerance);
}

TEST_P(EachModel, RowsAddUpToTheLogDensity) {
  const auto family = GetParam().make();
  const Matrix arguments = argumentsAt(design.blocks, *family, point);
  double total = model.layout().logPrior(point);
  for (Index i = 0; i < model.rows(); ++i) {
    total += design.responses.weightOf(i) * family->logDensities(design.responses, i, arguments.row(i))[0];
  }
  EXPECT_NEAR(total / expand(model, point).value, 1, 1e-11);
}

TEST_P(EachModel, LeavingOutARowTakesAwayItsDensity) {
  const auto family = GetParam().make();
  const Matrix arguments = argumentsAt(design.blocks, *family, point);
  const double whole = expand(model, point).value;
  for (const Index row : {Index{0}, Index{77}, model.rows() - 1}) {
    const double own = family->logDensities(design.responses, row, arguments.row(row))[0];
    EXPECT_NEAR(expand(model.without(row, false), point).value, whole - design.responses.weightOf(row) * own,
                1e-11 * std::abs(whole));
  }
}

INSTANTIATE_TEST_SUITE_P(Families, EachModel, testing::ValuesIn(allWrappings()),
                         [](const auto& each) { return each.param.name(); });

}  // namespace
}  // namespace credence
