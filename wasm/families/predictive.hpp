#pragma once

#include "families/registry.hpp"

/// Quantiles of a distribution mixed over the posterior of its arguments.
namespace credence {

struct WeightedPoints {
  Matrix points;
  Vector weights;
};

/// Merges points that are nearly alike, keeping each argument's mean and variance. `latentShare` is the sd of the mean
/// over that of an observation: the more the noise hides the points' differences, the fewer need be left.
WeightedPoints mergeAlike(const std::pair<MatrixView, VectorView>& weighted, double latentShare);

/// `moments` has the weight, mean and variance of each case of the batch.
double continuousQuantile(const FamilyEntry& entry, Batch batch, const Mixture& moments, const Level& level);

}  // namespace credence
