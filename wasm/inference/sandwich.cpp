#include "inference/sandwich.hpp"

#include <cmath>

#include "kernels/factor.hpp"
#include "kernels/products.hpp"

namespace credence {

Sandwich::Sandwich(const RowTarget& target, const Mode& mode)
    : ExpansionJob(target, "Allowing for the sampling weights",
                   ExpansionRequest{mode.point, Hessian::ofScores, invertUpper(mode.factor)}),
      mode_(mode) {}

std::optional<ExpansionRequest> Sandwich::next(const ExpansionRequest& asked, const Expansion& found) {
  // Where the posterior is standard, the new covariance is rootᵀroot. Its symmetric square root moves each draw least.
  Matrix root = multiply(factorPrecision(found.precision, target().coefficients()), asked.spread);
  const Matrix axes = orthogonalise(root);
  const Matrix symmetric = multiplyTransposed(axes * root.colwise().norm().asDiagonal(), axes);
  stretch_ = multiply(asked.spread, multiply(symmetric, mode_.factor));
  return std::nullopt;
}

void Sandwich::adjust(Answer& answer, const Reporting& reporting) const {
  Posterior& posterior = answer.posterior;
  const std::vector<Parameter> before = answer.parameters;
  if (posterior.sample) {
    Matrix& draws = posterior.sample->draws;
    Vector mean = Vector::Zero(draws.cols());
    addTransposedProduct(draws, posterior.sample->weights, mean);
    draws = multiplyTransposed(draws.rowwise() - mean.transpose(), stretch_).rowwise() + mean.transpose();
    posterior.mirrored.reset();
    answer.parameters = summarise(*posterior.sample, reporting.apply(draws), reporting);
  } else {
    posterior.mixture->basis = multiply(stretch_, posterior.mixture.value().basis);
    answer.parameters = summarise(*posterior.mixture, reporting);
  }
  for (std::size_t j = 0; Parameter& parameter : answer.parameters) {
    parameter.ess = before[j].ess;
    parameter.mcse = std::max(parameter.mcse, before[j++].mcse);
  }
}

}  // namespace credence
