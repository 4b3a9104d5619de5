#pragma once

#include "forecast/transform.hpp"

namespace credence::forecast {

/// A quantile of the count with these moments. It is negative binomial, Poisson or binomial, as the variance is above,
/// at or below the mean: the Katz family, in which each probability follows from the one before.
double countQuantile(const Moments& moments, double probability);

}  // namespace credence::forecast
