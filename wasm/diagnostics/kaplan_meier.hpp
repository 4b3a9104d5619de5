#pragma once

#include "families/responses.hpp"

namespace credence {

/// The share of a population that lies above each value, from a censored sample of it.
struct KaplanMeier {
  /// Distinct and ascending.
  Vector times;
  Vector survival;
  /// The weight that was censored at each time.
  Vector censored;

  void fields(auto&& field) {
    field("times", times);
    field("survival", survival);
    field("censored", censored);
  }

  [[nodiscard]] double at(double time) const;
  [[nodiscard]] Vector at(const Vector& grid) const;
  /// Evenly many steps apart, with the last among them.
  [[nodiscard]] KaplanMeier thinned(Index most) const;
};

/// With rows that are censored on the left, it is Turnbull's self-consistent estimate.
KaplanMeier kaplanMeier(const Responses& rows);

}  // namespace credence
