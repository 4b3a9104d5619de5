#include "models/whitened.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/products.hpp"

namespace credence {

WhitenedModel::WhitenedModel(const Model& model, Vector mean, const Matrix& spread)
    : model_(model),
      mean_(std::move(mean)),
      spread_(spread),
      centres_(model.data().offset + model.shifts(mean_)),
      unit_(model.family().link() == Link::identity ? std::exp(model.logScaleAt(mean_)) : 1) {
  // A piece is read twice for each gradient, so it should stay in the fastest cache.
  constexpr Index kCellsPerPiece = 8000;
  const Index step = kStripRows * std::clamp<Index>(kCellsPerPiece / kStripRows / spread.cols(), 1, 32);
  const Matrix weights = model.weightsOf(spread) / unit_;
  for (Index first = 0; first < model.rows(); first += step) {
    const RowRange range{first, std::min(step, model.rows() - first)};
    pieces_.push_back({range, Strips(multiply(model.data().z.middleRows(first, range.count), weights))});
  }
}

double WhitenedModel::at(const Vector& point, Vector& gradient) const {
  const Eigen::VectorXf rounded = point.cast<float>();
  Vector modelPoint = mean_;
  spread_.addProduct(rounded, 1, modelPoint);
  const double logScale = model_.logScaleAt(modelPoint);

  std::vector<simd::Quad> sums(static_cast<std::size_t>(point.size()));
  Expansion own{.gradient = std::move(gradient)};
  own.gradient.setZero(point.size());
  Vector buffer(pieces_[0].range.count);
  for (const auto& [range, loadings] : pieces_) {
    auto slopes = buffer.head(range.count);
    slopes = centres_.segment(range.first, range.count);
    loadings.addProduct(rounded, unit_, slopes);
    const ScaleTerms terms = model_.family().replaceBySlopes(model_.outcomes(range), slopes, logScale);
    loadings.addTransposedProduct(slopes, unit_, sums);
    own.value += terms.value;
    if (model_.scale().isFree()) own.gradient[model_.coefficients()] += terms.slope;
  }
  // That leaves the slopes of the prior and of the scale, which are by the model's own coordinates.
  model_.addCoefficientPrior(modelPoint, own);
  model_.addScaleTerms(modelPoint, own);
  spread_.addTransposedProduct(own.gradient, 1, sums);
  gradient = std::move(own.gradient);
  for (Index j = 0; j < point.size(); ++j) gradient[j] = simd::sum(sums[j]);
  return own.value;
}

}  // namespace credence
