#pragma once

#include "diagnostics/band.hpp"
#include "families/responses.hpp"

namespace credence {

/// The response, with each censored value replaced by the first of its row's `spare` simulations that lies on the right
/// side of it. Under a right model that is a data set like any other. A row that none fits keeps its bound.
Vector completeCensored(const Vector& observed, const Vector& censoring, const MatrixView& spare);

/// Evenly over the range of the values.
Vector timesOver(const Vector& values);

struct SurvivalCheck {
  Vector times;
  Vector observed;
  Band band;
  /// A column for each data set.
  Matrix simulated;

  void fields(auto&& field) {
    field("times", times);
    field("observed", observed);
    band.fields(field);
  }
};

/// The Kaplan–Meier estimate of the rows, and of each column of `simulated` after it is censored as they were.
SurvivalCheck checkSurvival(const Responses& rows, const Matrix& simulated);

}  // namespace credence
