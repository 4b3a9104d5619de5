#include "inference/laplace.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/special.hpp"

namespace credence {
namespace {

/// The weights have long tails, so their sd is judged from more than the fewest draws wherever that is cheap.
Index pairsToCheck(const Model& model) {
  return 8 * static_cast<Index>(std::clamp(kBlockCost / 2 / model.cost(), 4.0, 32.0));
}

}  // namespace

CheckedLaplace::CheckedLaplace(const Model& model, const Mode& mode, double seed)
    : model_(model),
      normal_(mode.laplace()),
      evidence_(mode.laplaceEvidence()),
      pairs_(pairsToCheck(model)),
      blocks_(model.rows(), static_cast<double>(pairs_) * model.cost() / static_cast<double>(model.rows())) {
  MirroredDraws draws = Proposal{normal_}.draw(pairs_, Random(seed, Stream::laplaceCheck));
  steps_ = draws.steps();
  logWeights_ = -draws.logProposals().replicate(1, 2);
}

Round CheckedLaplace::round() const { return {"Checking the approximation", isChecked_ ? 0 : blocks_.count()}; }

Vector CheckedLaplace::runBlock(Index block) const {
  return model_.sweepRows(normal_.mean, steps_, blocks_.range(block)).reshaped();
}

void CheckedLaplace::absorb(BlockResults results) {
  Matrix logDensities = Matrix::Zero(pairs_, 2);
  for (const Vector& part : results) logDensities.reshaped() += part;
  model_.complete(normal_.mean, steps_, logDensities);
  logWeights_ += logDensities;
  isChecked_ = true;
}

Answer CheckedLaplace::answer(const Reporting& reporting) const {
  const Vector all = logWeights_.reshaped();
  const double sd = std::sqrt((all.array() - all.mean()).square().sum() / static_cast<double>(all.size() - 1));
  // The error of Laplace's evidence is what the weights would add to it, and the error of that.
  const double sampled = logWeightedSumExp(all, Vector::Constant(all.size(), 1 / static_cast<double>(all.size())));
  const Vector pairMeans = (logWeights_.array() - sampled).exp().rowwise().mean();
  const double sampledError = std::sqrt((pairMeans.array() - 1).square().mean() / static_cast<double>(pairs_ - 1));

  const NormalMixture posterior = NormalMixture::of(normal_, std::log(model_.scale().known));
  Answer answer{.posterior = {.mixture = posterior},
                .parameters = summarise(posterior, reporting),
                .evidence = {.value = evidence_, .se = std::abs(sampled - evidence_) + sampledError},
                .diagnostics = {.method = "laplace", .logWeightSd = sd}};
  for (Parameter& parameter : answer.parameters) parameter.mcse = sd * parameter.sd;
  judge(answer);
  return answer;
}

}  // namespace credence
