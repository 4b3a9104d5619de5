#include "models/model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <utility>

#include "kernels/products.hpp"
#include "kernels/quadrature.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

void forEachChunk(RowRange range, auto&& body) {
  const Index end = range.first + range.count;
  for (Index first = range.first; first < end; first += kChunkRows) {
    body(RowRange{first, std::min(kChunkRows, end - first)});
  }
}

double standardNormalLogDensity(double squaredNorm, Index dimension) {
  return -0.5 * (squaredNorm + static_cast<double>(dimension) * kLogTwoPi);
}

}  // namespace

ScaleTerms ScalePrior::logDensity(double logScale) const {
  if (!isFree()) return {};
  const double logRatio = logScale - std::log(mean);
  const double ratio = std::exp(logRatio);
  return {logRatio - ratio, 1 - ratio, ratio};
}

Model::Model(const Family& family, Observations data, ScalePrior scale, double timesEachRow)
    : family_(&family), data_(std::move(data)), scale_(scale), timesEachRow_(timesEachRow) {
  for (Index i = 0; i < rows(); ++i) constant_ += timesEachRow * family.constant(data_.y[i], data_.trials[i]);
  if (!family.hasCountTerms()) return;
  std::map<double, double> tally;
  for (const double count : data_.y) tally[count] += timesEachRow;
  distinctCounts_.resize(static_cast<Index>(tally.size()));
  timesEachCount_.resize(distinctCounts_.size());
  for (Index k = 0; const auto& [count, times] : tally) {
    distinctCounts_[k] = count;
    timesEachCount_[k++] = times;
  }
}

double Model::cost() const {
  constexpr double kCostOfKernel = 12;
  return static_cast<double>(rows()) * (static_cast<double>(coefficients()) + kCostOfKernel);
}

Vector Model::priorMode() const {
  Vector point = Vector::Zero(dimension());
  if (scale_.isFree()) point[coefficients()] = std::log(scale_.mean);
  return point;
}

double Model::logPrior(const Vector& point) const {
  return standardNormalLogDensity(point.head(coefficients()).squaredNorm(), coefficients()) +
         scale_.logDensity(logScaleAt(point)).value;
}

double Model::logDensity(const Vector& point, Vector& gradient) const {
  Expansion sum{.gradient = std::move(gradient)};
  sum.gradient.setZero(dimension());
  forEachChunk({0, rows()}, [&](RowRange chunk) {
    Vector slopes = predictor(point, chunk);
    const ScaleTerms terms = family_->replaceBySlopes(outcomes(chunk), slopes, logScaleAt(point));
    sum.value += terms.value;
    addTransposedProduct(data_.z.middleRows(chunk.first, chunk.count), slopes, sum.gradient.head(coefficients()));
    if (scale_.isFree()) sum.gradient[coefficients()] += terms.slope;
  });
  complete(point, sum);
  gradient = std::move(sum.gradient);
  return sum.value;
}

Matrix Model::mirroredLogDensities(const Vector& centre, const Matrix& steps) const {
  Matrix sum = sweepRows(centre, steps, {0, rows()});
  complete(centre, steps, sum);
  return sum;
}

Expansion Model::expandRows(const ExpansionRequest& request, RowRange range) const {
  const Index d = coefficients();
  const Index side = request.withPrecision ? dimension() : 0;
  Expansion sum{.gradient = Vector::Zero(dimension()), .precision = Matrix::Zero(side, side)};
  const double logScale = logScaleAt(request.point);
  Matrix weighted;
  forEachChunk(range, [&](RowRange chunk) {
    const auto z = data_.z.middleRows(chunk.first, chunk.count);
    const Vector eta = predictor(request.point, chunk);
    RowTerms terms(chunk.count);
    if (request.spread.size() == 0) {
      family_->addTerms(outcomes(chunk), eta, logScale, 1, terms);
    } else {
      const Vector sd = rowSquares(multiply(z, request.spread)).cwiseSqrt();
      for (const Node& node : kFiveNodes) {
        family_->addTerms(outcomes(chunk), eta + node.z * sd, logScale, node.weight, terms);
      }
    }
    sum.value += terms.total.value;
    addTransposedProduct(z, terms.slope, sum.gradient.head(d));
    if (scale_.isFree()) sum.gradient[d] += terms.total.slope;
    if (!request.withPrecision) return;
    weighted = terms.curvature.asDiagonal() * z;
    addSymmetricProduct(weighted, z, sum.precision.topLeftCorner(d, d));
    if (!scale_.isFree()) return;
    addTransposedProduct(z, terms.cross, sum.precision.col(d).head(d));
    sum.precision(d, d) += terms.total.curvature;
  });
  return sum;
}

Matrix Model::sweepRows(const Vector& centre, const Matrix& steps, RowRange range) const {
  const Matrix logScales = mirroredLogScales(centre, steps);
  Matrix totals = Matrix::Zero(steps.rows(), 2);
  forEachChunk(range, [&](RowRange chunk) {
    family_->addSweep(data_.z.middleRows(chunk.first, chunk.count), outcomes(chunk), predictor(centre, chunk),
                      steps.leftCols(coefficients()), logScales, totals);
  });
  return totals;
}

void Model::complete(const Vector& point, Expansion& sum) const {
  const Index d = coefficients();
  const bool withPrecision = sum.precision.size() > 0;
  sum.value = timesEachRow_ * sum.value + constant_ + standardNormalLogDensity(point.head(d).squaredNorm(), d);
  sum.gradient *= timesEachRow_;
  sum.gradient.head(d) -= point.head(d);
  sum.precision *= timesEachRow_;
  if (withPrecision) sum.precision.diagonal().head(d).array() += 1;
  if (!scale_.isFree()) return;
  const ScaleTerms terms = scaleOnlyTerms(point[d]);
  sum.value += terms.value;
  sum.gradient[d] += terms.slope;
  if (withPrecision) sum.precision(d, d) += terms.curvature;
}

void Model::complete(const Vector& centre, const Matrix& steps, Matrix& sum) const {
  const Index d = coefficients();
  Vector along = Vector::Zero(steps.rows());
  addProduct(steps.leftCols(d), centre.head(d), along);
  const Vector lengths = rowSquares(steps.leftCols(d));
  const double atCentre = constant_ + standardNormalLogDensity(centre.head(d).squaredNorm(), d);
  sum.col(0).array() = timesEachRow_ * sum.col(0).array() + atCentre - 0.5 * lengths.array() - along.array();
  sum.col(1).array() = timesEachRow_ * sum.col(1).array() + atCentre - 0.5 * lengths.array() + along.array();
  if (scale_.isFree()) {
    sum += mirroredLogScales(centre, steps).unaryExpr([&](double logScale) { return scaleOnlyTerms(logScale).value; });
  }
  // Overflow far out in a tail means no density there.
  for (double& value : sum.reshaped()) {
    if (!std::isfinite(value)) value = std::numeric_limits<double>::lowest() / 4;
  }
}

Model Model::without(Index row) const {
  std::vector<Index> others;
  for (Index i = 0; i < rows(); ++i) {
    if (i != row) others.push_back(i);
  }
  return select(others, timesEachRow_);
}

Model Model::thinned(Index count) const {
  // Uneven places within each stretch, so that a repeating pattern in the rows cannot hide a group.
  const Index stride = rows() / count;
  std::vector<Index> chosen;
  for (Index i = 0; i < count; ++i) {
    const double place = std::fmod(static_cast<double>(i) * std::numbers::phi, 1);
    chosen.push_back(i * stride + static_cast<Index>(place * static_cast<double>(stride)));
  }
  return select(chosen, static_cast<double>(rows()) / static_cast<double>(count));
}

Model Model::select(const std::vector<Index>& rows, double timesEachRow) const {
  Observations chosen{data_.z(rows, Eigen::placeholders::all), data_.y(rows), data_.trials(rows), data_.offset(rows)};
  return {*family_, std::move(chosen), scale_, timesEachRow};
}

double Model::logScaleAt(const Vector& point) const {
  return scale_.isFree() ? point[coefficients()] : std::log(scale_.known);
}

Matrix Model::mirroredLogScales(const Vector& centre, const Matrix& steps) const {
  Matrix logScales = Matrix::Constant(steps.rows(), 2, logScaleAt(centre));
  if (scale_.isFree()) {
    logScales.col(0) += steps.col(coefficients());
    logScales.col(1) -= steps.col(coefficients());
  }
  return logScales;
}

ScaleTerms Model::scaleOnlyTerms(double logScale) const {
  const ScaleTerms prior = scale_.logDensity(logScale);
  const ScaleTerms counts = family_->countTerms(distinctCounts_, timesEachCount_, logScale);
  return {prior.value + counts.value, prior.slope + counts.slope, prior.curvature + counts.curvature};
}

Outcomes Model::outcomes(RowRange range) const {
  return {data_.y.segment(range.first, range.count), data_.trials.segment(range.first, range.count)};
}

Vector Model::predictor(const Vector& point, RowRange range) const {
  Vector eta = data_.offset.segment(range.first, range.count);
  addProduct(data_.z.middleRows(range.first, range.count), point.head(coefficients()), eta);
  return eta;
}

}  // namespace credence
