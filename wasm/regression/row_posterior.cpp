#include "regression/row_posterior.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "kernels/products.hpp"
#include "kernels/quadrature.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

/// An even grid, for a row whose η is too uncertain for a few nodes.
std::vector<Node> fineNodes() {
  constexpr int kEachSide = 60;
  constexpr double kSpacing = 0.1;
  std::vector<Node> nodes;
  for (int k = -kEachSide; k <= kEachSide; ++k) nodes.push_back({k * kSpacing, normalPdf(k * kSpacing) * kSpacing});
  return nodes;
}

/// A product rule over two independent standard normals.
struct Grid {
  Grid(std::span<const Node> firstNodes, std::span<const Node> secondNodes)
      : first(std::ssize(firstNodes) * std::ssize(secondNodes)), second(first.size()), weights(first.size()) {
    for (Index k = 0; const Node& a : firstNodes) {
      for (const Node& b : secondNodes) {
        first[k] = a.z;
        second[k] = b.z;
        weights[k++] = a.weight * b.weight;
      }
    }
    weights /= weights.sum();
  }

  Vector first;
  Vector second;
  Vector weights;
};

/// Calls `body(first, centres, loadings)` on chunks of rows, where η = centre + loadings × v.
void forEachLoading(const NormalMixture& mixture, const Observations& data, RowRange range, auto&& body) {
  const Index d = data.z.cols();
  for (Index first = range.first, end = range.first + range.count; first < end; first += kChunkRows) {
    const auto z = data.z.middleRows(first, std::min(kChunkRows, end - first));
    Vector centres = data.offset.segment(first, z.rows());
    addProduct(z, mixture.centre.head(d), centres);
    body(first, centres, multiply(z, mixture.basis.topRows(d)));
  }
}

}  // namespace

RowPosterior::RowPosterior(const FitState& state) : state_(state), coefficients_(state.basis.transform.cols()) {
  const auto& mixture = state.posterior.mixture;
  if (!mixture || state.family().link() != Link::identity || mixture->centre.size() > coefficients_) return;
  isNormalMixture_ = true;
  noise_ = mixture->noise.coarsened();
  components_ = mixture->spectrum.componentsAt(noise_.logSigmas);
}

Vector RowPosterior::loadingsOf(const Observations& data, Index row) const {
  Vector loadings = Vector::Zero(coefficients_);
  addTransposedProduct(state_.posterior.mixture.value().basis, data.z.row(row).transpose(), loadings);
  return loadings;
}

double RowPosterior::costPerRow() const {
  const auto d = static_cast<double>(coefficients_);
  const auto& sample = state_.posterior.sample;
  return sample ? static_cast<double>(sample->weights.size()) * (d + 60) : d * d + 10000;
}

void RowPosterior::forEachMixture(const Observations& data, RowRange range,
                                  const std::function<void(Index, const Mixture&)>& visit) const {
  Mixture eta{.weights = noise_.weights};
  forEachLoading(state_.posterior.mixture.value(), data, range,
                 [&](Index first, const Vector& centres, const Matrix& loadings) {
                   const Matrix means = multiply(loadings, components_.means);
                   const Matrix variances = multiply(loadings.cwiseAbs2(), components_.variances);
                   for (Index i = 0; i < centres.size(); ++i) {
                     eta.means = means.row(i).array() + centres[i];
                     eta.variances = variances.row(i);
                     visit(first + i, eta);
                   }
                 });
}

void RowPosterior::forEachPoints(const Observations& data, RowRange range,
                                 const std::function<void(Index, const RowPoints&)>& visit) const {
  const Posterior& posterior = state_.posterior;
  if (posterior.sample) forEachSample(*posterior.sample, data, range, visit);
  if (posterior.mixture) forEachNormal(*posterior.mixture, data, range, visit);
}

void RowPosterior::forEachSample(const Sample& sample, const Observations& data, RowRange range,
                                 const std::function<void(Index, const RowPoints&)>& visit) const {
  constexpr Index kRowsAtOnce = 16;
  const Index draws = sample.weights.size();
  const Vector logScales = state_.scale.isFree() ? Vector(sample.draws.col(coefficients_))
                                                 : Vector::Constant(draws, std::log(state_.scale.known));
  Matrix etas(draws, std::min(kRowsAtOnce, range.count));
  for (Index first = range.first, end = range.first + range.count; first < end; first += kRowsAtOnce) {
    const Index count = std::min(kRowsAtOnce, end - first);
    multiplyTransposed(sample.draws.leftCols(coefficients_), data.z.middleRows(first, count), etas.leftCols(count));
    for (Index i = 0; i < count; ++i) {
      etas.col(i).array() += data.offset[first + i];
      visit(first + i, {etas.col(i), logScales, sample.weights});
    }
  }
}

void RowPosterior::forEachNormal(const NormalMixture& normal, const Observations& data, RowRange range,
                                 const std::function<void(Index, const RowPoints&)>& visit) const {
  const bool hasScale = state_.scale.isFree();
  const std::array<Node, 1> kOneNode{{{0, 1}}};
  const std::span<const Node> scaleNodes = hasScale ? std::span<const Node>(kThreeNodes) : kOneNode;
  const Grid coarse(kFiveNodes, scaleNodes);
  const Grid fine(fineNodes(), scaleNodes);
  // The basis is triangular, so the scale depends on the last coordinate alone.
  const Vector scaleMean = Vector::Constant(1, hasScale ? normal.centre[coefficients_] : std::log(state_.scale.known));
  const double scaleSd = hasScale ? normal.basis(coefficients_, coefficients_) : 0;
  const Family& family = state_.family();

  Vector eta;
  Vector logScales;
  forEachLoading(normal, data, range, [&](Index first, const Vector& centres, const Matrix& loadings) {
    const Vector ownSd = rowSquares(loadings.leftCols(coefficients_)).cwiseSqrt();
    const Vector withScale = hasScale ? Vector(loadings.col(coefficients_)) : Vector::Zero(centres.size());
    const Vector means = family.means(centres);
    const Vector signal = family.means(centres + ownSd) - means;
    const Vector noise = family.variances(means, scaleMean.replicate(centres.size(), 1));
    for (Index i = 0; i < centres.size(); ++i) {
      const bool isNarrow = (family.link() == Link::identity || ownSd[i] < 0.3) &&
                            data.trials[first + i] * square(signal[i]) < 0.1 * noise[i];
      const Grid& grid = isNarrow ? coarse : fine;
      eta = centres[i] + (ownSd[i] * grid.first + withScale[i] * grid.second).array();
      logScales = scaleMean[0] + scaleSd * grid.second.array();
      visit(first + i, {eta, logScales, grid.weights, centres[i], std::hypot(ownSd[i], withScale[i])});
    }
  });
}

}  // namespace credence
