#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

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
  Vector weight;
  Vector censoring;

  void fields(auto&& field) {
    field("observed", observed);
    field("mean", mean);
    field("sd", sd);
    field("lower", lower);
    field("upper", upper);
    field("logDensity", logDensity);
    field("weight", weight);
    field("censoring", censoring);
  }

  [[nodiscard]] bool isKnown(Index row) const { return !std::isnan(observed[row]) && !std::isnan(mean[row]); }
};

struct ScoreInput {
  std::string support;
  /// Whether a row counts as many rows as its weight.
  bool hasFrequencies = false;
  Outcomes outcomes;
  /// For three or more levels: what stands for each in `observed`, and its probability in each row.
  Vector scores;
  std::vector<Vector> probabilities;

  void fields(auto&& field) {
    field("support", support);
    field("hasFrequencies", hasFrequencies);
    field("outcomes", outcomes);
    field("scores", scores);
    field("probabilities", probabilities);
  }
};

struct Score {
  double rows = 0;
  double rmse = 0;
  double coverage = 0;
  double meanLogDensity = 0;
  std::optional<double> correct;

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
