#include "inference/exact_gaussian.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "kernels/factor.hpp"
#include "kernels/simd.hpp"
#include "kernels/special.hpp"

namespace credence {

ExactGaussian::ExactGaussian(const Model& model) : rows_(static_cast<double>(model.rows())), scale_(model.scale()) {
  const Observations& data = model.data();
  const Index d = model.coefficients();
  // The factor of [z y] holds all that the rows have to say.
  const Matrix factor = triangularFactor(model.rows(), d + 1, [&](Index first, Eigen::Ref<Matrix> chunk) {
    chunk.leftCols(d) = data.z.middleRows(first, chunk.rows());
    chunk.col(d) = data.y.segment(first, chunk.rows()) - data.offset.segment(first, chunk.rows());
  });
  if (!factor.allFinite()) {
    throw Error("out-of-range", "The response or the prior is too large to square (past about 1e150). Rescale it.");
  }
  if (scale_.isFree()) {
    solveUnknownNoise(factor, data.y.cwiseAbs().maxCoeff());
  } else {
    solveKnownNoise(factor, scale_.known);
  }
  evidence_.occam = evidence_.laplace - evidence_.fit;
}

void ExactGaussian::solveKnownNoise(const Matrix& factor, double sigma) {
  const Index d = factor.cols() - 1;
  Matrix stacked(2 * d + 1, d + 1);
  stacked << factor / sigma, Matrix::Identity(d, d + 1);
  // Its top left is the Cholesky factor of the posterior precision.
  const Matrix joint = triangularFactor(stacked);
  const auto root = joint.topLeftCorner(d, d);
  const Vector mean = solveUpper(root, joint.col(d).head(d));
  posterior_ = NormalMixture::of({mean, invertUpper(root)}, std::log(sigma));
  evidence_.value = logLikelihood(square(joint(d, d) * sigma), sigma) - root.diagonal().array().log().sum();
  evidence_.laplace = evidence_.value;
  evidence_.fit = logLikelihood((factor.col(d) - factor.leftCols(d) * mean).squaredNorm(), sigma);
}

void ExactGaussian::solveUnknownNoise(const Matrix& factor, double responseSize) {
  const Index d = factor.cols() - 1;
  // With fewer rows than columns, the factor's last rows are zero.
  const auto height = static_cast<Index>(std::min(rows_, static_cast<double>(d)));
  Matrix directions = factor.topLeftCorner(height, d);
  posterior_.centre = Vector::Zero(d);
  posterior_.basis = orthogonalise(directions);
  posterior_.singular = directions.colwise().norm();
  posterior_.projected = Vector::Zero(d);
  Vector remainder = factor.col(d);
  double rank = 0;
  for (Index j = 0; j < d; ++j) {
    if (posterior_.singular[j] == 0) continue;
    const Vector unit = directions.col(j) / posterior_.singular[j];
    posterior_.projected[j] = unit.dot(remainder.head(height));
    remainder.head(height) -= posterior_.projected[j] * unit;
    ++rank;
  }

  // Residuals below this are rounding error. Without a floor, a perfect fit has no proper posterior.
  const double typical = factor.col(d).norm() / std::sqrt(rows_);
  const double resolution =
      std::max({1e-12 * typical, std::numeric_limits<double>::epsilon() * responseSize, 1e-40 * scale_.mean});
  unexplained_ = rows_ > rank ? remainder.squaredNorm() : 0;
  isPerfectFit_ = rows_ > rank && unexplained_ < rows_ * square(resolution);
  if (isPerfectFit_) unexplained_ = rows_ * square(resolution);
  lowestLogSigma_ = std::log(std::min(resolution, scale_.mean * 1e-6)) - 3;
  highestLogSigma_ = std::log(std::max(factor.col(d).norm(), scale_.mean)) + 4;

  const NoiseIntegral integral = integrate([](double) { return 0.0; });
  posterior_.noise = integral.grid;
  evidence_.value = integral.logTotal;

  // The coefficients integrate exactly, so Laplace's method has only log σ left to approximate.
  Index best = 0;
  integral.grid.weights.maxCoeff(&best);
  const double h = integral.grid.logSigmas[1] - integral.grid.logSigmas[0];
  const double near = integral.grid.logSigmas[best];
  const auto curvatureAt = [&](double x) { return (2 * logJoint(x) - logJoint(x - h) - logJoint(x + h)) / square(h); };
  const double mode = near + (logJoint(near + h) - logJoint(near - h)) / (2 * h * curvatureAt(near));
  evidence_.laplace = logJoint(mode) + 0.5 * (kLogTwoPi - std::log(curvatureAt(mode)));
  const Vector kept = posterior_.componentsAt(Vector::Constant(1, mode)).variances;
  evidence_.fit = logLikelihood(unexplained_ + kept.cwiseProduct(posterior_.projected).squaredNorm(), std::exp(mode));
}

double ExactGaussian::logLikelihood(double residualSquares, double sigma) const {
  return -0.5 * (rows_ * kLogTwoPi + residualSquares / square(sigma)) - rows_ * std::log(sigma);
}

double ExactGaussian::logJoint(double logSigma) const {
  const double sigma = std::exp(logSigma);
  simd::Pair penalty{};
  simd::forEachPair(posterior_.singular.size(), [&](auto lanes) {
    const simd::Pair signal = lanes.read(posterior_.singular.data()) / sigma;
    const simd::Pair seen = lanes.read(posterior_.projected.data()) / sigma;
    penalty += lanes.live(simd::log1p(signal * signal) + seen * seen / (1 + signal * signal));
  });
  return logLikelihood(unexplained_, sigma) - 0.5 * simd::sum(penalty) + scale_.logDensity(logSigma).value;
}

NoiseIntegral ExactGaussian::integrate(const std::function<double(double)>& logFactor) const {
  constexpr Index kPoints = 401;
  constexpr double kNegligibleDrop = 24;
  constexpr int kMostZooms = 12;
  double low = lowestLogSigma_;
  double high = highestLogSigma_;
  for (int zoom = 0;; ++zoom) {
    const Vector points = Vector::LinSpaced(kPoints, low, high);
    const Vector values = points.unaryExpr([&](double x) { return logJoint(x) + logFactor(x); });
    const double top = values.maxCoeff();
    Index first = 0;
    Index last = kPoints - 1;
    while (first + 2 < last && values[first + 1] < top - kNegligibleDrop) ++first;
    while (last - 2 > first && values[last - 1] < top - kNegligibleDrop) --last;
    if (last - first > kPoints * 3 / 4 || zoom == kMostZooms) {
      const Vector weights = simd::expMinus(values, top);
      return {{points, weights / weights.sum()}, top + std::log(weights.sum() * (high - low) / (kPoints - 1))};
    }
    low = points[first];
    high = points[last];
  }
}

Answer ExactGaussian::answer(const Reporting& reporting) const {
  Answer answer{{.mixture = posterior_}, summarise(posterior_, reporting), evidence_, {.method = "exact"}};
  if (isPerfectFit_) {
    answer.diagnostics.addProblem("The fit is perfect, so sigma and the evidence reflect only rounding error.");
    answer.notes.push_back({"perfect-fit",
                            "The predictors reproduce the response exactly. Check whether one of them was computed "
                            "from the response, or the response from them."});
  }
  return answer;
}

}  // namespace credence
