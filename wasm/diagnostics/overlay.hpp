#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design/design.hpp"

namespace credence {

struct Overlay {
  Vector x;
  Vector observed;
  std::vector<Vector> simulated;
  std::optional<std::vector<std::string>> levels;
  std::optional<bool> isSurvival;

  void fields(auto&& field) {
    field("x", x);
    field("observed", observed);
    field("simulated", simulated);
    field("levels", levels);
    field("isSurvival", isSurvival);
  }
};

/// The shares of the observations, and of each simulated column, in common bins. The end bins hold the far tails. For a
/// censored response they are the shares above common values. `rows.y` is on the scale of a prediction.
Overlay overlay(const Recipe& recipe, const Responses& rows, const Matrix& simulated);

struct PriorOverlayInput {
  Recipe recipe;
  /// Rows that the model uses, each as often as its frequency.
  Frame table;
  Matrix simulated;

  void fields(auto&& field) {
    field("recipe", recipe);
    field("table", table);
    field("simulated", simulated);
  }
};

/// The same before there is a fit to say what was observed.
Overlay priorOverlay(const PriorOverlayInput& input);

}  // namespace credence
