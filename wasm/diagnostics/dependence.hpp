#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/messages.hpp"
#include "design/frame.hpp"
#include "design/recipe.hpp"

namespace credence {

/// Some rows of a table, in its order, with what the model simulates for them. NaN marks those that it cannot.
struct Replicated {
  Frame table;
  Vector observed;
  /// A column for each posterior predictive data set.
  Matrix simulated;
  /// As in Responses. A censored response has more data sets to spare, which fill in its censored rows.
  Vector censoring;
  Matrix spare;
  /// For `Neighbours`: the column that they are neighbours in.
  std::optional<std::string> column;

  void fields(auto&& field) {
    field("table", table);
    field("observed", observed);
    field("simulated", simulated);
    field("censoring", censoring);
    field("spare", spare);
    field("column", column);
  }
};

struct DependenceInput {
  const Recipe& recipe;
  const Replicated& sample;
  const std::vector<Replicated>& neighbours;
  /// How many rows of the table each row of the sample stands for.
  double thinning = 1;
  /// A curve that the model misses makes neighbours alike too, in a table that is sorted by a predictor.
  bool missesCurve = false;
};

/// Groups of rows, and orders of the rows, in which the residuals are clearly and materially alike.
Notes findDependence(const DependenceInput& input);

}  // namespace credence
