#include "priors/layout.hpp"

#include <algorithm>
#include <cmath>

#include "families/thresholds.hpp"
#include "kernels/distributions.hpp"
#include "kernels/log_functions.hpp"
#include "kernels/products.hpp"

namespace credence {
namespace {

using simd::Pair;

/// The gamma density of `floor` + e^t, as a density of t.
class ShapePrior {
 public:
  explicit ShapePrior(const Shape& shape) : shape_(shape), rate_(shape.priorShape / shape.priorMean) {
    constant_ = shape.priorShape * std::log(rate_) - std::lgamma(shape.priorShape);
    if (shape.floor > 0) constant_ -= logGammaAbove(shape.priorShape, rate_ * shape.floor);
  }

  template <class T>
  [[nodiscard]] T at(const T& t) const {
    const T scale = simd::exp(t) + shape_.floor;
    const T logScale = shape_.floor > 0 ? simd::log1p(scale - 1.0) : t;
    return (shape_.priorShape - 1) * logScale - rate_ * scale + t + constant_;
  }

 private:
  const Shape& shape_;
  double rate_;
  double constant_;
};

/// Dirichlet(1, …, 1) probabilities are the gaps between sorted uniform numbers, so the thresholds are sorted logistic
/// ones.
void addThresholdPrior(const VectorView& free, double width, double sign, Expansion& sum) {
  const Index count = free.size();
  const Vector thresholds = thresholdsOf(free);
  Vector slopes(count);
  Vector curvatures(count);
  for (Index k = 0; k < count; ++k) {
    const auto scaled = 1 / width * simd::variable<simd::Jet<1, 2>>(simd::splat(thresholds[k]), 0);
    const auto density = sign * simd::logChances(scaled, simd::splat(1), simd::splat(1));
    sum.value += density.value[0] + sign * (std::log(static_cast<double>(k + 1) / width) + (k > 0 ? free[k] : 0));
    slopes[k] = density.first[0][0];
    curvatures[k] = -density.second[0][0];
  }
  const Vector rates = thresholdRates(free);
  for (Index k = 0; k < count && sum.gradient.size() > 0; ++k) {
    sum.gradient.tail(count)[k] += rates[k] * slopes.tail(count - k).sum() + (k > 0 ? sign : 0);
  }
  if (sum.precision.size() > 0)
    addThresholdCurvatures(rates, slopes, curvatures, sum.precision.bottomRightCorner(count, count));
}

}  // namespace

Vector Layout::priorMode() const {
  Vector point = Vector::Zero(dimension());
  for (Index k = coefficients; const Shape& shape : shapes) point[k++] = std::log(shape.priorMean);
  // The levels are equally likely.
  const auto threshold = [&](Index k) {
    return std::log(static_cast<double>(k + 1) / static_cast<double>(thresholds - k));
  };
  for (Index k = 0; k < thresholds; ++k)
    point[coefficients + k] = k == 0 ? threshold(0) : std::log(threshold(k) - threshold(k - 1));
  return point;
}

double Layout::logPrior(const Vector& point) const {
  Expansion sum;
  addPrior(point, sum);
  return sum.value;
}

void Layout::addPrior(const Vector& point, Expansion& sum, double sign) const {
  const bool withGradient = sum.gradient.size() > 0;
  const bool withPrecision = sum.precision.size() > 0;
  if (!isFlat) {
    sum.value += sign * standardNormalLogDensity(point.head(coefficients).squaredNorm(), coefficients);
    if (withGradient) sum.gradient.head(coefficients) -= sign * point.head(coefficients);
    if (withPrecision) sum.precision.diagonal().head(coefficients).array() += sign;
  }
  for (Index k = coefficients; const Shape& shape : shapes) {
    const auto density = sign * ShapePrior(shape).at(simd::variable<simd::Jet<1, 2>>(simd::splat(point[k]), 0));
    sum.value += density.value[0];
    if (withGradient) sum.gradient[k] += density.first[0][0];
    if (withPrecision) sum.precision(k, k) -= density.second[0][0];
    ++k;
  }
  if (thresholds > 0) addThresholdPrior(point.tail(thresholds), thresholdWidth, sign, sum);
}

void Layout::addMirroredPriors(const Vector& centre, const Matrix& steps, Matrix& totals) const {
  Vector along = Vector::Zero(steps.rows());
  addProduct(steps.leftCols(coefficients), centre.head(coefficients), along);
  const Eigen::ArrayXd even = standardNormalLogDensity(centre.head(coefficients).squaredNorm(), coefficients) -
                              0.5 * rowSquares(steps.leftCols(coefficients)).array();
  totals.col(0).array() += even - along.array();
  totals.col(1).array() += even + along.array();
  for (Index k = coefficients; const Shape& shape : shapes) {
    const ShapePrior prior(shape);
    for (Index i = 0; i < steps.rows(); ++i) {
      const Pair both = prior.at(centre[k] + Pair{steps(i, k), -steps(i, k)});
      totals(i, 0) += both[0];
      totals(i, 1) += both[1];
    }
    ++k;
  }
  for (Index i = 0; i < totals.size() && thresholds > 0; ++i) {
    const double sign = i < steps.rows() ? 1 : -1;
    Expansion sum;
    addThresholdPrior(centre.tail(thresholds) + sign * steps.row(i % steps.rows()).tail(thresholds).transpose(),
                      thresholdWidth, 1, sum);
    totals(i) += sum.value;
  }
}

Vector Layout::drawFromPrior(Random& random) const {
  Vector point(dimension());
  for (double& coefficient : point.head(coefficients)) coefficient = random.normal();
  for (Index k = coefficients; const Shape& shape : shapes) {
    // Beyond the floor by rejection, or by a little where the prior has hardly any mass there.
    double excess = 0;
    for (int tries = 0; tries < 100 && !(excess > 0); ++tries) {
      excess = shape.priorMean / shape.priorShape * random.gamma(shape.priorShape) - shape.floor;
    }
    point[k++] = std::log(excess > 0 ? excess : shape.priorMean);
  }
  auto free = point.tail(thresholds);
  for (double& threshold : free) threshold = -thresholdWidth * std::log(1 / random.uniform() - 1);
  std::sort(free.begin(), free.end());
  for (Index k = thresholds - 1; k > 0; --k) free[k] = std::log(free[k] - free[k - 1]);
  return point;
}

Matrix Layout::naturalValues(const MatrixView& points) const {
  Matrix values = points.rightCols(hyperparameters());
  for (Index k = 0; const Shape& shape : shapes) {
    values.col(k) = simd::expMinus(shape.power * values.col(k), 0).array() + shape.floor;
    ++k;
  }
  for (Index k = 1; k < thresholds; ++k) values.col(k) = values.col(k - 1) + simd::expMinus(values.col(k), 0);
  return values;
}

Layout Layout::flattened() const {
  Layout flat = *this;
  flat.isFlat = true;
  flat.thresholdWidth *= 100;
  return flat;
}

void Layout::stretch(const Vector& factors) {
  for (Index k = coefficients; Shape& shape : shapes) shape.priorMean *= factors[k++];
  if (thresholds > 0) thresholdWidth *= factors[coefficients];
}

}  // namespace credence
