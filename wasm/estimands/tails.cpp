#include "estimands/tails.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/log_functions.hpp"

namespace credence {

Vector chancesAbove(const Recipe& recipe, const MatrixView& arguments, const VectorView& errors,
                    const VectorView& values) {
  const FamilyEntry& entry = recipe.entry();
  const FamilyOptions& options = recipe.familyOptions;
  const Distribution& distribution = *entry.distribution;
  const Lane y{values.data(), values.size() > 1};
  const auto isBelowAll = [&](double value) { return entry.support != Support::real && value <= 0; };
  const auto isAboveAll = [&](double value) { return entry.support == Support::unit && value >= 1; };
  Vector inSupport = values;
  for (double& value : inSupport) value = isBelowAll(value) || isAboveAll(value) ? 0.5 : value;
  const Vector trials = Vector::Ones(values.size());
  Vector first(values.size());
  Vector second(values.size());
  distribution.summarise(values.size(), inSupport.data(), trials.data(), first.data(), second.data());

  const bool varies = arguments.rows() > 1;
  Index taken = 0;
  const auto next = [&] { return Lane{arguments.col(taken++).data(), varies}; };
  Batch batch{std::max(arguments.rows(), values.size()), {first.data(), y.varies}, {second.data(), y.varies}, {next()}};
  const Lane zeroLogOdds = options.zeros.empty() ? Lane{} : next();
  Vector logNoise;
  if (options.knownNoise) logNoise = (*options.knownNoise * errors).array().log();
  for (Index k = 1; k < distribution.argumentCount(); ++k) {
    batch.arguments[k] = k == 1 && options.knownNoise ? Lane{logNoise.data(), varies} : next();
  }
  Matrix logChances(batch.count, 1);
  distribution.expand(batch, Side::above, Order::value, logChances);
  Vector chances = simd::expMinus(logChances, 0);
  for (Index i = 0; i < chances.size(); ++i) {
    if (isBelowAll(y[i]) || isAboveAll(y[i])) chances[i] = isBelowAll(y[i]) ? 1 : 0;
    if (zeroLogOdds.values != nullptr) chances[i] /= 1 + std::exp(zeroLogOdds[i]);
  }
  return chances;
}

}  // namespace credence
