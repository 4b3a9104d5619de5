#pragma once

#include <string>
#include <vector>

#include "design/design.hpp"

namespace credence {

struct Overlay {
  Vector x;
  Vector observed;
  std::vector<Vector> simulated;

  void fields(auto&& field) {
    field("x", x);
    field("observed", observed);
    field("simulated", simulated);
  }
};

/// The shares of the observations, and of each simulated column, in common bins. The end bins hold the far tails.
Overlay overlay(const Vector& observed, const Matrix& simulated);

struct PriorOverlayInput {
  Frame table;
  std::string response;
  DesignOptions options;
  /// The table's row behind each row of `simulated`.
  Vector rows;
  Matrix simulated;

  void fields(auto&& field) {
    field("table", table);
    field("response", response);
    field("options", options);
    field("rows", rows);
    field("simulated", simulated);
  }
};

/// The same before there is a fit to say what was observed.
Overlay priorOverlay(const PriorOverlayInput& input);

}  // namespace credence
