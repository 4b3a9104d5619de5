#include "forecast/candidate.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/special.hpp"

namespace credence::forecast {
namespace {

constexpr double kImpossible = -std::numeric_limits<double>::infinity();

Yardsticks measure(const Series& series, const Timeline& timeline, const Transform& transform, const Vector& values) {
  double squares = 0;
  for (Index t = 1; t < values.size(); ++t) {
    if (timeline.oddities[t] != Oddity::kBreak) squares += square(values[t] - values[t - 1]);
  }
  Yardsticks yardsticks{std::max(std::sqrt(squares / (values.size() - 1)), 1e-5),
                        1 - series.position.tail(values.size())[0]};
  if (series.support() == Support::kCounts) yardsticks.rate = -transform.toModel(0.0);
  return yardsticks;
}

/// Where the surface is flatter than this share of the prior's curvature, a normal that wide would be no guide.
Matrix factorise(const Matrix& curvature) {
  Matrix identity = Matrix::Identity(curvature.rows(), curvature.cols());
  if (!curvature.allFinite()) return identity;
  double ridge = 0;
  while (Matrix(curvature + (ridge - 0.4) * identity).llt().info() != Eigen::Success) ridge = 2 * ridge + 0.1;
  return Matrix(curvature + ridge * identity).llt().matrixL();
}

Matrix invert(const Matrix& matrix) { return matrix.llt().solve(Matrix::Identity(matrix.rows(), matrix.cols())); }

/// What Laplace's approximation adds to the height of the peak, given that the prior's constant was left out.
double logVolume(const Matrix& factor) {
  double sum = 0;
  for (const double pivot : factor.diagonal()) sum -= std::log(pivot);
  return sum;
}

}  // namespace

Basis basisOf(const Series& series, const Structure& structure) {
  const auto isWhole = [](double position) { return position == std::round(position); };
  Basis basis{.seasons = structure.seasonal ? series.seasons : Seasons{},
              .onWholeSteps = std::all_of(series.position.begin(), series.position.end(), isWhole),
              .parabolaSpan = structure.trend == Trend::kAccelerating ? -series.position[0] : 0};
  for (const Regressor& regressor : series.regressors.list()) {
    basis.regressorScales.push_back(regressor.isHoliday ? kHolidayEffect : kEffect);
  }
  return basis;
}

Timeline timelineOf(const Series& series, const Basis& basis, Index first, Index count, double start) {
  Timeline timeline(series.position.segment(first, count), start, basis,
                    series.regressorValues.middleCols(first, count));
  std::copy_n(series.oddities.begin() + first, count, timeline.oddities.begin());
  return timeline;
}

Timeline pastTimeline(const Series& series, const Structure& structure, Index count) {
  const Index first = series.position.size() - count;
  return timelineOf(series, basisOf(series, structure), first, count, series.position[first]);
}

Candidate::Candidate(const Series& series, const Structure& structure, Index count)
    : structure_(structure),
      transform_(structure.scale, series.value),
      values_(transform_.toModel(series.value.tail(count))),
      timeline_(pastTimeline(series, structure, count)),
      prior_(structure, basisOf(series, structure), measure(series, timeline_, transform_, values_)) {
  for (Index t = 0; const double value : series.value.tail(count)) {
    if (timeline_.oddities[t++] != Oddity::kOutlier) logJacobian_ += std::log(transform_.slope(value));
  }
}

/// A cycle's evidence has a peak at each period that the data hint at, so periods from 5 to 160 steps are tried first.
Vector Candidate::findCycle(const Vector& logScales, Evaluations& evaluations) const {
  const Likelihood likelihood(timeline_, values_);
  const auto heightAt = [&](const Vector& point) {
    Vector unused;
    return evaluations.next(unused, [&] { return likelihood.at(prior_.toLogScales(point)) - point.squaredNorm() / 2; });
  };
  Vector best = prior_.toCoordinates(logScales);
  double highest = heightAt(best);
  Vector tried = logScales;
  for (int index = 0; index < 10; ++index) {
    tried[kSwingFrequency] = 0.2 - 0.38 * index;
    tried[kSwingDamping] = tried[kSwingFrequency] + std::log(0.2);
    // A swing that moves the series as fast as the one that it replaces.
    tried[kSwing] = std::min(logScales[kSwing] + logScales[kSwingFrequency] - tried[kSwingFrequency], 0.0);
    const Vector point = prior_.toCoordinates(tried);
    const double height = heightAt(point);
    if (height > highest) {
      highest = height;
      best = point;
    }
  }
  return best;
}

Matrix Candidate::guessCovariance() const { return prior_.covarianceGiven(std::sqrt(values_.size()) / 2); }

Index Candidate::evaluationsPerBlock() const {
  const auto states = static_cast<double>(timeline_.states());
  const double pass = timeline_.readings() * (states * states + kReadingWork) + timeline_.gaps.size() * kGapWork;
  // A gradient takes a pass each way.
  return static_cast<Index>(std::ceil(kBlockWork / (2 * pass)));
}

Mode Candidate::findMode(Evaluations& evaluations) const {
  return climbFrom(Vector::Zero(prior_.dimension()), guessCovariance(), kImpossible, evaluations);
}

Mode Candidate::findModeNear(const Structure& similar, const Mode& mode, double worthwhile,
                             Evaluations& evaluations) const {
  if (similar.swing != structure_.swing) {
    return climbFrom(findCycle(mode.logScales, evaluations), guessCovariance(), worthwhile, evaluations);
  }
  if (similar.trend != structure_.trend) {
    return climbFrom(prior_.toCoordinates(mode.logScales), guessCovariance(), worthwhile, evaluations);
  }
  return climbFrom(mode.point, invert(mode.factor.lazyProduct(mode.factor.transpose())), worthwhile, evaluations);
}

Mode Candidate::climbFrom(const Vector& start, const Matrix& covariance, double worthwhile,
                          Evaluations& evaluations) const {
  Likelihood likelihood(timeline_, values_);
  const Objective posterior = [&](const Vector& point, Vector& gradient) {
    gradient.setZero(point.size());
    return evaluations.next(gradient, [&] {
      const double logDensity = likelihood.at(prior_.toLogScales(point), gradient);
      gradient = prior_.toCoordinateGradient(gradient) - point;
      return logDensity + logJacobian_ - point.squaredNorm() / 2;
    });
  };
  const Peak peak = climb(posterior, start, covariance);
  Mode mode{kImpossible, prior_.toLogScales(peak.point), peak.point, factorise(invert(peak.covariance))};
  if (!std::isfinite(peak.height)) return mode;
  // The climb's own estimate of the curvature is rough, but it spares measuring that of a structure far behind.
  if (peak.height + logVolume(mode.factor) > worthwhile) mode.factor = factorise(curvatureAt(posterior, peak));
  mode.logEvidence = peak.height + logVolume(mode.factor);
  return mode;
}

Matrix Candidate::sample(const Mode& mode, const Matrix& normals) const {
  const Likelihood likelihood(timeline_, values_);
  Matrix samples(1 + mode.logScales.size(), normals.cols());
  for (Index i = 0; i < normals.cols(); ++i) {
    const Vector point = mode.point + mode.factor.triangularView<Eigen::Lower>().transpose().solve(normals.col(i));
    const Vector logScales = prior_.toLogScales(point);
    const double logWeight = likelihood.at(logScales) + (normals.col(i).squaredNorm() - point.squaredNorm()) / 2;
    samples.col(i) << (std::isfinite(logWeight) ? logWeight : kImpossible), logScales;
  }
  return samples;
}

}  // namespace credence::forecast
