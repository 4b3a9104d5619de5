#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "core/linear_algebra.hpp"

namespace credence {

/// Predictions beside observations, as `evaluate` gives them: NaN in the rows that it skipped.
struct Outcomes {
  Vector observed;
  Vector mean;
  Vector sd;
  Vector lower;
  Vector upper;
  Vector logDensity;

  void fields(auto&& field) {
    field("observed", observed);
    field("mean", mean);
    field("sd", sd);
    field("lower", lower);
    field("upper", upper);
    field("logDensity", logDensity);
  }

  [[nodiscard]] bool isKnown(Index row) const { return !std::isnan(observed[row]) && !std::isnan(mean[row]); }
};

struct ScoreInput {
  std::string family;
  Outcomes outcomes;

  void fields(auto&& field) {
    field("family", family);
    field("outcomes", outcomes);
  }
};

struct Score {
  Index rows = 0;
  double rmse = 0;
  double coverage = 0;
  double meanLogDensity = 0;
  std::optional<Index> correct;

  void fields(auto&& field) {
    field("rows", rows);
    field("rmse", rmse);
    field("coverage", coverage);
    field("meanLogDensity", meanLogDensity);
    field("correct", correct);
  }
};

Score scoreOutcomes(const ScoreInput& input);

}  // namespace credence
