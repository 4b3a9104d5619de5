#include <cmath>
#include <limits>

#include "families/registry.hpp"

namespace credence {

Location locateNormal(const PlacingRows& rows) {
  const Responses& responses = rows.responses;
  const auto values = (responses.first - rows.offset).array();
  const double mean = rows.average(values);
  const double count = rows.weights.sum();
  double variance = rows.isCentred ? rows.average((values - mean).square()) * count / std::max(count - 1, 1.0)
                                   : rows.average(values.square());
  if (responses.errors.size() > 0) return {mean, std::sqrt(variance + rows.average(responses.errors.array().square()))};
  const auto distances = (rows.weights.array() > 0).select((values - mean).abs(), 0);
  const bool isConstant = distances.maxCoeff() <= 4 * std::numeric_limits<double>::epsilon() * std::abs(mean);
  // NaN stands for squares that underflow.
  return {mean, isConstant ? 0 : variance > 0 ? std::sqrt(variance) : std::numeric_limits<double>::quiet_NaN()};
}

Location locateChance(const PlacingRows& rows) {
  const double trials = rows.weights.dot(rows.responses.trials);
  const double successes = rows.weights.dot(rows.responses.y);
  const double offset = rows.weights.dot(rows.responses.trials.cwiseProduct(rows.offset)) / trials;
  return {std::log((successes + 0.5) / (trials - successes + 0.5)) - offset};
}

Location locateRate(const PlacingRows& rows) {
  const double largest = rows.offset.maxCoeff();
  const double exposure = rows.weights.dot(simd::expMinus(rows.offset, largest));
  return {std::log((rows.weights.dot(rows.responses.y) + 0.5) / exposure) - largest};
}

}  // namespace credence
