#include "models/model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <utility>

#include "kernels/gram.hpp"
#include "kernels/products.hpp"
#include "kernels/quadrature.hpp"
#include "kernels/special.hpp"
#include "models/whitened.hpp"

namespace credence {
namespace {

void forEachChunk(RowRange range, auto&& body) {
  const Index end = range.first + range.count;
  for (Index first = range.first; first < end; first += kChunkRows) {
    body(RowRange{first, std::min(kChunkRows, end - first)});
  }
}

Matrix pickRuns(const MatrixView& from, const std::vector<RowRange>& runs) {
  Index top = 0;
  for (const RowRange& run : runs) top += run.count;
  Matrix picked(std::exchange(top, 0), from.cols());
  for (const auto [first, count] : runs) {
    preload(from.middleRows(first, count));
    for (Index j = 0; j < from.cols(); ++j) {
      std::copy_n(from.col(j).data() + first, count, picked.col(j).data() + top);
    }
    top += count;
  }
  return picked;
}

/// The largest sd of η that a row is averaged over. Where a level has no events the likelihood is a wall on one side,
/// which a few nodes far apart cannot follow.
double widestAveraged(Link link) {
  if (link == Link::identity) return std::numeric_limits<double>::infinity();
  return link == Link::log ? 3 : 8;
}

}  // namespace

ScaleTerms ScalePrior::logDensity(double logScale) const {
  if (!isFree()) return {};
  const double logRatio = logScale - std::log(mean);
  const double ratio = std::exp(logRatio);
  return {logRatio - ratio, 1 - ratio, ratio};
}

Model::Model(const Family& family, Observations data, ScalePrior scale, const Matrix& mixing, double timesEachRow)
    : family_(&family), data_(std::move(data)), scale_(scale), mixing_(mixing), timesEachRow_(timesEachRow) {
  if (mixing.size() > 0) mixing_.conservativeResizeLike(Matrix::Identity(dimension(), dimension()));
  constant_ = timesEachRow * family.constant({data_.y, data_.trials});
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

std::unique_ptr<Density> Model::whitened(const Vector& mean, const Matrix& spread) const {
  return std::make_unique<WhitenedModel>(*this, mean, spread);
}

Matrix Model::mirroredLogDensities(const Vector& centre, const Matrix& steps) const {
  Matrix sum = sweepRows(centre, steps, {0, rows()});
  complete(centre, steps, sum);
  return sum;
}

Expansion Model::expandRows(const ExpansionRequest& request, RowRange range) const {
  const Index d = coefficients();
  const Index side = request.hessian != Hessian::none ? dimension() : 0;
  Expansion sum{.gradient = Vector::Zero(dimension()), .precision = Matrix::Zero(side, side)};
  const double logScale = logScaleAt(request.point);
  const Vector weights = weightsOf(request.point);
  const Matrix spread = request.spread.size() > 0 ? weightsOf(request.spread) : Matrix();
  Matrix weighted;
  forEachChunk(range, [&](RowRange chunk) {
    const auto z = data_.z.middleRows(chunk.first, chunk.count);
    const Vector eta = predictor(weights, chunk);
    RowTerms terms(chunk.count);
    if (spread.size() == 0) {
      family_->addTerms(outcomes(chunk), eta, logScale, 1, terms);
    } else {
      const Vector sd = rowSquares(multiply(z, spread)).cwiseSqrt().cwiseMin(widestAveraged(family_->link()));
      for (const Node& node : kFiveNodes) {
        family_->addTerms(outcomes(chunk), eta + node.z * sd, logScale, node.weight, terms);
      }
    }
    sum.value += terms.total.value;
    addTransposedProduct(z, terms.slope, sum.gradient.head(d));
    if (scale_.isFree()) sum.gradient[d] += terms.total.slope;
    if (request.hessian == Hessian::none) return;
    if (request.hessian == Hessian::rough) {
      addRoughGram(z, terms.curvature, sum.precision.topLeftCorner(d, d));
    } else {
      weighted = terms.curvature.asDiagonal() * z;
      addSymmetricProduct(weighted, z, sum.precision.topLeftCorner(d, d));
    }
    if (!scale_.isFree()) return;
    addTransposedProduct(z, terms.cross, sum.precision.col(d).head(d));
    sum.precision(d, d) += terms.total.curvature;
  });
  return sum;
}

Matrix Model::sweepRows(const Vector& centre, const Matrix& steps, RowRange range) const {
  const Matrix logScales = mirroredLogScales(centre, steps);
  const Vector weights = weightsOf(centre);
  const Matrix mixed = mixing_.size() > 0 ? multiplyTransposed(steps, mixing_) : Matrix();
  const auto weightSteps = (mixing_.size() > 0 ? mixed : steps).leftCols(coefficients());
  Matrix totals = Matrix::Zero(steps.rows(), 2);
  forEachChunk(range, [&](RowRange chunk) {
    family_->addSweep(data_.z.middleRows(chunk.first, chunk.count), outcomes(chunk), predictor(weights, chunk),
                      weightSteps, logScales, totals);
  });
  return totals;
}

void Model::complete(const Vector& point, Expansion& sum) const {
  sum.value *= timesEachRow_;
  sum.gradient *= timesEachRow_;
  sum.precision *= timesEachRow_;
  if (mixing_.size() > 0) {
    const Matrix back = mixing_.transpose();
    sum.gradient = multiply(back, sum.gradient);
    if (sum.precision.size() > 0) {
      sum.precision = multiply(back, multiply(Matrix(sum.precision.selfadjointView<Eigen::Upper>()), mixing_));
    }
  }
  addScaleTerms(point, sum);
}

void Model::stretch(const Vector& factors) {
  (mixing_.size() > 0 ? mixing_ : data_.z).leftCols(coefficients()) *= factors.asDiagonal();
}

void Model::addCoefficientPrior(const Vector& point, Expansion& sum) const {
  const Index d = coefficients();
  sum.value += standardNormalLogDensity(point.head(d).squaredNorm(), d);
  sum.gradient.head(d) -= point.head(d);
  if (sum.precision.size() > 0) sum.precision.diagonal().head(d).array() += 1;
}

void Model::addScaleTerms(const Vector& point, Expansion& sum) const {
  const Index d = coefficients();
  const bool withPrecision = sum.precision.size() > 0;
  sum.value += constant_;
  if (!scale_.isFree()) return;
  for (const ScaleTerms& terms :
       {scale_.logDensity(point[d]), family_->countTerms(distinctCounts_, timesEachCount_, point[d])}) {
    sum.value += terms.value;
    sum.gradient[d] += terms.slope;
    if (withPrecision) sum.precision(d, d) += terms.curvature;
  }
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
    const Matrix logScales = mirroredLogScales(centre, steps);
    sum += logScales.unaryExpr([&](double logScale) { return scale_.logDensity(logScale).value; });
    family_->addCountValues(distinctCounts_, timesEachCount_, logScales, sum);
  }
  // Overflow far out in a tail means no density there.
  for (double& value : sum.reshaped()) {
    if (!std::isfinite(value)) value = std::numeric_limits<double>::lowest() / 4;
  }
}

Model Model::without(Index row) const { return select({{0, row}, {row + 1, rows() - row - 1}}, timesEachRow_); }

Model Model::thinned(Index factor) const {
  // Runs of rows, which share their memory traffic. They have uneven places within each stretch, so that a repeating
  // pattern in the rows cannot hide a group.
  constexpr Index kRun = 32;
  const Index stretch = factor * kRun;
  std::vector<RowRange> runs;
  for (Index k = 0; k < rows() / stretch; ++k) {
    const double place = std::fmod(static_cast<double>(k) * std::numbers::phi, 1);
    runs.push_back({k * stretch + kRun * static_cast<Index>(place * static_cast<double>(factor)), kRun});
  }
  return select(runs, timesEachRow_ * static_cast<double>(rows()) / static_cast<double>(kRun * runs.size()));
}

Model Model::select(const std::vector<RowRange>& runs, double timesEachRow) const {
  Observations chosen{pickRuns(data_.z, runs), pickRuns(data_.y, runs), pickRuns(data_.trials, runs),
                      pickRuns(data_.offset, runs)};
  return {*family_, std::move(chosen), scale_, mixing_, timesEachRow};
}

Matrix Model::weightsOf(const MatrixView& points) const {
  const Index d = coefficients();
  return mixing_.size() > 0 ? multiply(mixing_.topLeftCorner(d, d), points.topRows(d)) : points.topRows(d);
}

void Model::mix(Eigen::Ref<Matrix> rows) const {
  if (mixing_.size() > 0) rows = multiply(rows, mixing_.topLeftCorner(coefficients(), coefficients()));
}

Vector Model::shifts(const VectorView& direction) const {
  Vector moved = Vector::Zero(rows());
  addProduct(data_.z, weightsOf(direction).col(0), moved);
  return moved;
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

Outcomes Model::outcomes(RowRange range) const {
  return {data_.y.segment(range.first, range.count), data_.trials.segment(range.first, range.count)};
}

Vector Model::predictor(const Vector& weights, RowRange range) const {
  const auto z = data_.z.middleRows(range.first, range.count);
  preload(z);
  Vector eta = data_.offset.segment(range.first, range.count);
  addProduct(z, weights, eta);
  return eta;
}

}  // namespace credence
