#pragma once

#include "diagnostics/censored_check.hpp"
#include "diagnostics/dependence.hpp"
#include "diagnostics/findings.hpp"
#include "diagnostics/overlay.hpp"
#include "diagnostics/scores.hpp"
#include "estimands/fit_state.hpp"

namespace credence {

struct ChecksInput {
  ScoreInput evaluated;
  /// The table's row behind each outcome.
  Vector rows;
  Vector latentSd;
  FitState state;
  /// A row for each outcome.
  Replicated sample;
  std::vector<Replicated> neighbours;
  /// Of the table that the sample is from.
  double rowCount = 0;

  void fields(auto&& field) {
    field("evaluated", evaluated);
    field("rows", rows);
    field("latentSd", latentSd);
    field("state", state);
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

struct LevelShares {
  std::vector<std::string> levels;
  Vector observed;
  Band band;

  void fields(auto&& field) {
    field("levels", levels);
    field("observed", observed);
    band.fields(field);
  }
};

struct Checks {
  Overlay overlay;
  std::optional<LevelShares> shares;
  std::optional<SurvivalCheck> survival;
  Residuals residuals;
  Bins binnedResiduals;
  Bins calibration;
  Score score;
  Findings notes;

  void fields(auto&& field) {
    field("overlay", overlay);
    field("shares", shares);
    field("survival", survival);
    field("residuals", residuals);
    field("binnedResiduals", binnedResiduals);
    field("calibration", calibration);
    field("score", score);
    field("notes", notes);
  }
};

Checks checkOutcomes(const ChecksInput& input);

}  // namespace credence
