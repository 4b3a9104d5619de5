#pragma once

#include "families/distribution.hpp"

namespace credence {

/// `Distribution::expand`, on the side of y that `censoring` gives for each case.
void expandCensored(const Distribution& distribution, const Batch& batch, Lane censoring, Order order, Matrix& jets);

}  // namespace credence
