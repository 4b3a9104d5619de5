#pragma once

#include <vector>

#include "design/recipe.hpp"

namespace credence {

struct ThinningInput {
  Index rowCount = 0;
  std::vector<SkippedRows> skipped;
  Index most = 0;

  void fields(auto&& field) {
    field("rowCount", rowCount);
    field("skipped", skipped);
    field("most", most);
  }
};

/// Up to `most` of the rows that are not skipped, ascending: one at random from each of equally long runs, so that
/// neither sorted nor periodic data bias the choice. Always the same rows for the same input.
Vector thinRows(const ThinningInput& input);

}  // namespace credence
