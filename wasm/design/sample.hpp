#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "core/linear_algebra.hpp"

namespace credence {

/// Equal numbers, such as 0 and -0, get equal hashes.
inline std::uint32_t hashOf(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
  return static_cast<std::uint32_t>(((bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15U) >> 39U);
}

inline Vector finiteValues(const VectorView& values) {
  Vector finite(values.size());
  const double* const end = std::copy_if(values.data(), values.data() + values.size(), finite.data(),
                                         [](double v) { return std::isfinite(v); });
  finite.conservativeResize(end - finite.data());
  return finite;
}

/// The root mean square about `centre`, dividing by n - ddof.
inline double spreadAbout(const Vector& values, double centre, double ddof = 1) {
  return std::sqrt((values.array() - centre).square().sum() / std::max(static_cast<double>(values.size()) - ddof, 0.0));
}

/// With a second pass, so that equal values give back exactly that value.
inline double accurateMean(const Vector& values) {
  const auto count = static_cast<double>(values.size());
  const double rough = values.sum() / count;
  return rough + ((values.array() - rough).sum() / count);
}

/// Counting from 0. Reorders the values.
inline double nthSmallest(Vector& values, Index n) {
  std::nth_element(values.data(), values.data() + n, values.data() + values.size());
  return values[n];
}

/// Reorders the values, of which there must be some.
inline double medianOf(Vector& values) {
  const Index half = values.size() / 2;
  const double upper = nthSmallest(values, half);
  return values.size() % 2 == 1 ? upper : (upper + values.head(half).maxCoeff()) / 2;
}

}  // namespace credence
