#pragma once

#include <algorithm>
#include <cmath>

#include "core/linear_algebra.hpp"

namespace credence {

/// Bins of equal width.
struct Binning {
  double start = 0;
  double width = 1;
  Index count = 1;

  /// At most `most` bins over a range. For whole numbers each bin holds equally many of them.
  static Binning covering(double low, double high, Index most, bool isWhole) {
    const auto bins = static_cast<double>(most);
    if (!std::isfinite(high - low) || high <= low) return {.start = low - 0.5};
    if (!isWhole) return {low, (high - low) / bins, most};
    const double width = std::ceil((high - low + 1) / bins);
    return {low - 0.5, width, static_cast<Index>(std::ceil((high - low + 1) / width))};
  }

  [[nodiscard]] Vector centres() const {
    return start + (width * (Vector::LinSpaced(count, 0, static_cast<double>(count - 1)).array() + 0.5));
  }

  /// Values beyond the range go in the end bins, and missing ones in none.
  [[nodiscard]] Vector tally(const VectorView& values, const Vector& weights = {}) const {
    Vector counts = Vector::Zero(count);
    const double* weight = weights.data();
    for (const double value : values) {
      const double place = (value - start) / width;
      const double amount = weight != nullptr ? *weight++ : 1;
      if (!std::isnan(place))
        counts[static_cast<Index>(std::clamp(place, 0.0, static_cast<double>(count - 1)))] += amount;
    }
    return counts;
  }
};

inline bool allWhole(const VectorView& values) {
  return std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
}

}  // namespace credence
