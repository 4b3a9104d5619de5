#pragma once

#include <array>
#include <vector>

#include "core/linear_algebra.hpp"

namespace credence {

/// Some counts, with the small ones listed only once each.
struct Tally {
  Tally(const double* values, Index size) : placeOf(static_cast<std::size_t>(size)) {
    std::array<int, 512> known{};
    counts.reserve(placeOf.size());
    for (Index i = 0; i < size; ++i) {
      int unlisted = 0;
      int& number = values[i] < known.size() ? known[static_cast<std::size_t>(values[i])] : unlisted;
      if (number == 0) {
        counts.push_back(values[i]);
        number = static_cast<int>(counts.size());
      }
      placeOf[i] = number - 1;
    }
  }

  std::vector<double> counts;
  /// Where each of the values is in `counts`.
  std::vector<Index> placeOf;
};

}  // namespace credence
