#include "inference/mode_search.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/products.hpp"

namespace credence {
namespace {

constexpr Index kThinning = 8;

}  // namespace

ModeSearch::ModeSearch(const Model& model) : model_(model) {
  constexpr Index kFewestToThin = 50000;
  const Index fewestLeft = 400 * model.dimension();
  for (const Model* last = &model; last->rows() >= std::max(kFewestToThin, kThinning * fewestLeft);) {
    last = thinned_.emplace_back(std::make_unique<Model>(last->thinned(kThinning))).get();
  }
  const auto tolerance = thinnedTolerance();
  newton_ = tolerance ? std::make_unique<Newton>(*thinned_.back(), model.priorMode(), Hessian::rough, *tolerance)
                      : std::make_unique<Newton>(model, model.priorMode());
  begin(newton_.get());
}

std::optional<double> ModeSearch::thinnedTolerance() const {
  if (thinned_.empty()) return std::nullopt;
  // A thinned model's mode is only a guess at the next one's, so a last step this long still comes near enough.
  const double timesEachRow = static_cast<double>(model_.rows()) / static_cast<double>(thinned_.back()->rows());
  return 20 * timesEachRow * static_cast<double>(model_.dimension());
}

Job* ModeSearch::after(const Job* /*finished*/) {
  if (thinned_.empty()) return nullptr;
  const Mode rough = newton_->mode();
  thinned_.pop_back();
  newton_ = std::make_unique<Newton>(thinned_.empty() ? model_ : *thinned_.back(), rough, thinnedTolerance());
  return newton_.get();
}

}  // namespace credence
