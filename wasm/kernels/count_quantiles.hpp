#pragma once

#include <array>

#include "kernels/mixture.hpp"

namespace credence {

/// Two quantiles of a mixture of counts. Each component is the binomial, Poisson or negative binomial distribution
/// with its mean and variance: together they are Panjer's class, in which those two fix everything.
std::array<double, 2> countQuantiles(const Mixture& mixture, const std::array<Level, 2>& levels);

}  // namespace credence
