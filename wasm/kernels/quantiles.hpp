#pragma once

#include <array>
#include <initializer_list>

#include "core/linear_algebra.hpp"

namespace credence {

/// The least and the greatest of some values, none of them NaN.
std::array<double, 2> rangeOf(const VectorView& values);

/// For each probability, the smallest value with at least that much weight at or below it. The weights add up to 1.
/// Linear in time: a histogram finds each quantile's bucket, and only those buckets are sorted.
Vector weightedQuantiles(const VectorView& values, const VectorView& weights,
                         std::initializer_list<double> probabilities);

}  // namespace credence
