#pragma once

#include "diagnostics/dependence.hpp"
#include "diagnostics/overlay.hpp"
#include "diagnostics/scores.hpp"

namespace credence {

struct ChecksInput {
  ScoreInput evaluated;
  /// The table's row behind each outcome.
  Vector rows;
  Vector latentSd;
  Recipe recipe;
  /// A row for each outcome.
  Replicated sample;
  std::vector<Replicated> neighbours;
  /// Of the table that the sample is from.
  double rowCount = 0;

  void fields(auto&& field) {
    field("evaluated", evaluated);
    field("rows", rows);
    field("latentSd", latentSd);
    field("recipe", recipe);
    field("sample", sample);
    field("neighbours", neighbours);
    field("rowCount", rowCount);
  }
};

struct Residuals {
  Vector rows;
  Vector fitted;
  Vector value;

  void fields(auto&& field) {
    field("rows", rows);
    field("fitted", fitted);
    field("value", value);
  }
};

struct Bins {
  Vector fitted;
  Vector value;
  Vector lower;
  Vector upper;

  void fields(auto&& field) {
    field("fitted", fitted);
    field("value", value);
    field("lower", lower);
    field("upper", upper);
  }
};

struct Checks {
  Overlay overlay;
  Residuals residuals;
  Bins binnedResiduals;
  Bins calibration;
  Score score;
  Notes notes;

  void fields(auto&& field) {
    field("overlay", overlay);
    field("residuals", residuals);
    field("binnedResiduals", binnedResiduals);
    field("calibration", calibration);
    field("score", score);
    field("notes", notes);
  }
};

Checks checkOutcomes(const ChecksInput& input);

}  // namespace credence
