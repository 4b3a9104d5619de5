#pragma once

#include <algorithm>
#include <cmath>

#include "core/linear_algebra.hpp"

namespace credence {

inline Vector finiteValues(const VectorView& values) {
  Vector finite(values.size());
  const auto end =
      std::copy_if(values.begin(), values.end(), finite.begin(), [](double v) { return std::isfinite(v); });
  finite.conservativeResize(end - finite.begin());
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
