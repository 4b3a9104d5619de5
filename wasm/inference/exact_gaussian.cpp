#include "inference/exact_gaussian.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "kernels/factor.hpp"
#include "kernels/gram.hpp"
#include "kernels/products.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

Answer withKnownNoise(const Matrix& factor, const Model& model) {
  const Index d = model.coefficients();
  const double sigma = model.scale().known;
  Matrix stacked(2 * d + 1, d + 1);
  stacked << factor / sigma, Matrix::Identity(d, d + 1);
  // Its top left is the Cholesky factor of the posterior precision.
  const Matrix joint = triangularFactor(stacked);
  const auto root = joint.topLeftCorner(d, d);
  const Vector mean = solveUpper(root, joint.col(d).head(d));
  Vector residuals = -factor.col(d);
  addProduct(factor.leftCols(d), mean, residuals);

  const Spectrum noise{.rows = static_cast<double>(model.rows())};
  const double evidence = noise.logLikelihood(square(joint(d, d) * sigma), sigma) - root.diagonal().array().log().sum();
  return {
      .posterior = {.mixture = NormalMixture::of({mean, invertUpper(root)}, std::log(sigma))},
      .evidence = {.value = evidence, .laplace = evidence, .fit = noise.logLikelihood(residuals.squaredNorm(), sigma)}};
}

/// The coefficients integrate exactly, so Laplace's method has only log σ left to approximate.
Evidence evidenceOf(const Spectrum& spectrum, const NoiseGrid& grid) {
  Index best = 0;
  grid.weights.maxCoeff(&best);
  const double h = grid.logSigmas[1] - grid.logSigmas[0];
  const auto at = [&](double x) { return spectrum.logJoint(x); };
  const auto curvatureAt = [&](double x) { return (2 * at(x) - at(x - h) - at(x + h)) / square(h); };
  const double near = grid.logSigmas[best];
  const double mode = near + (at(near + h) - at(near - h)) / (2 * h * curvatureAt(near));
  const Vector kept = spectrum.componentsAt(Vector::Constant(1, mode)).variances;
  const double residualSquares = spectrum.unexplained + kept.cwiseProduct(spectrum.projected).squaredNorm();
  return {.value = spectrum.logEvidence,
          .laplace = at(mode) + 0.5 * (kLogTwoPi - std::log(curvatureAt(mode))),
          .fit = spectrum.logLikelihood(residualSquares, std::exp(mode))};
}

Answer withUnknownNoise(const Matrix& factor, const Model& model) {
  const Index d = model.coefficients();
  const auto rows = static_cast<double>(model.rows());
  // With fewer rows than columns, the factor's last rows are zero.
  Matrix directions = factor.topLeftCorner(std::min(model.rows(), d), d);
  NormalMixture mixture{.centre = Vector::Zero(d), .basis = orthogonalise(directions)};
  Spectrum& spectrum = mixture.spectrum;
  spectrum = {
      .singular = directions.colwise().norm(), .projected = Vector::Zero(d), .rows = rows, .prior = model.scale()};
  Vector remainder = factor.col(d);
  double spareRows = rows;
  for (Index j = 0; j < d; ++j) {
    if (spectrum.singular[j] == 0) continue;
    const Vector unit = directions.col(j) / spectrum.singular[j];
    spectrum.projected[j] = unit.dot(remainder.head(unit.size()));
    remainder.head(unit.size()) -= spectrum.projected[j] * unit;
    --spareRows;
  }

  // Without a floor on the residuals, a perfect fit has no proper posterior.
  spectrum.resolution = std::max({1e-12 * factor.col(d).norm() / std::sqrt(rows), 1e-40 * model.scale().mean,
                                  std::numeric_limits<double>::epsilon() * model.data().y.cwiseAbs().maxCoeff()});
  const double floor = rows * square(spectrum.resolution);
  spectrum.unexplained = spareRows > 0 ? std::max(remainder.squaredNorm(), floor) : 0;
  NoiseIntegral integral = spectrum.integrate([](double) { return 0.0; });
  mixture.noise = std::move(integral.grid);
  spectrum.logEvidence = integral.logTotal;

  Answer answer{.evidence = evidenceOf(spectrum, mixture.noise)};
  if (spectrum.unexplained == floor) {
    answer.diagnostics.addProblem("The fit is perfect, so sigma and the evidence reflect only rounding error.");
    answer.notes.push_back({"perfect-fit",
                            "The predictors reproduce the response exactly. Check whether one of them was computed "
                            "from the response, or the response from them."});
  }
  answer.posterior.mixture = std::move(mixture);
  return answer;
}

}  // namespace

bool LinearRows::suits(const Model& model) { return &model.family() == &familyNamed("gaussian"); }

LinearRows::LinearRows(const Model& model) : model_(model) {
  const Observations& data = model.data();
  const Index d = model.coefficients();
  factor_ = triangularFactor(model.rows(), d + 1, [&](Index first, Eigen::Ref<Matrix> chunk) {
    preload(data.z.middleRows(first, chunk.rows()));
    for (Index j = 0; j < d; ++j) std::copy_n(&data.z(first, j), chunk.rows(), &chunk(0, j));
    for (Index i = 0; i < chunk.rows(); ++i) chunk(i, d) = data.y[first + i] - data.offset[first + i];
  });
  model.mix(factor_.leftCols(d));
  if (!factor_.allFinite()) {
    throw Error("out-of-range", "The response or the prior is too large to square (past about 1e150). Rescale it.");
  }
}

Answer LinearRows::solve(const Vector& widths) const {
  Matrix factor = factor_;
  factor.leftCols(widths.size()) *= widths.asDiagonal();
  Answer answer = model_.scale().isFree() ? withUnknownNoise(factor, model_) : withKnownNoise(factor, model_);
  answer.evidence.occam = answer.evidence.laplace - answer.evidence.fit;
  answer.diagnostics.method = "exact";
  return answer;
}

QuadraticLikelihood LinearRows::quadratic() const {
  const Index d = model_.coefficients();
  QuadraticLikelihood likelihood{.pull = Vector::Zero(d), .coefficients = d};
  double sigma = model_.scale().known;
  if (model_.scale().isFree()) {
    Vector tolerances = 1e-9 * factor_.colwise().norm();
    const Independence found = findIndependent(factor_, tolerances);
    const bool isPerfect = found.kept.empty() || found.kept.back() != d;
    const Index rank = std::ssize(found.kept) - (isPerfect ? 0 : 1);
    likelihood.spareRows = static_cast<double>(model_.rows() - rank);
    sigma = (isPerfect ? tolerances[d] : std::abs(found.factor(rank, rank))) /
            std::sqrt(std::max(likelihood.spareRows, 1.0));
  }
  const Matrix scaled = factor_ / sigma;
  likelihood.precision = gramOf(scaled.leftCols(d));
  addTransposedProduct(scaled.leftCols(d), scaled.col(d), likelihood.pull);
  return likelihood;
}

TrialFit LinearRows::trialOf(const Answer& answer, const Vector& widths) const {
  const Index d = model_.coefficients();
  const NormalMixture& mixture = answer.posterior.mixture.value();
  const double logSigma = mixture.noise.logSigmaQuantile(0.5);
  const Components parts = mixture.spectrum.componentsAt(Vector::Constant(1, logSigma));
  const Vector means = mixture.centre + multiply(mixture.basis, parts.means);
  Vector explainable = -factor_.col(d).head(d);
  addProduct(factor_.topLeftCorner(d, d), means.cwiseProduct(widths), explainable);
  return {.logEvidence = answer.evidence.value,
          .headroom = (explainable / std::exp(logSigma)).squaredNorm() / 2,
          .means = means,
          .variances = multiply(mixture.basis.cwiseAbs2(), parts.variances)};
}

}  // namespace credence
