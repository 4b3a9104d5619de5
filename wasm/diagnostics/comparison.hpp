#pragma once

#include <vector>

#include "core/linear_algebra.hpp"
#include "core/messages.hpp"

namespace credence {

struct ComparisonInput {
  /// Each model's leave-one-out log densities, on the same rows.
  std::vector<Vector> pointwise;
  /// As for `totalOf`.
  Vector weights;
  bool areSampled = false;
  Vector evidence;

  void fields(auto&& field) {
    field("pointwise", pointwise);
    field("weights", weights);
    field("areSampled", areSampled);
    field("evidence", evidence);
  }
};

struct Standing {
  double elpdDifference = 0;
  double differenceSe = 0;
  double probability = 0;
  Notes notes;

  void fields(auto&& field) {
    field("elpdDifference", elpdDifference);
    field("differenceSe", differenceSe);
    field("probability", probability);
    field("notes", notes);
  }
};

std::vector<Standing> compareModels(const ComparisonInput& input);

}  // namespace credence
