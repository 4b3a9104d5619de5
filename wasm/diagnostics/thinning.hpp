#pragma once

#include <vector>

#include "design/frame.hpp"
#include "design/recipe.hpp"

namespace credence {

struct ThinningInput {
  Index rowCount = 0;
  std::vector<SkippedRows> skipped;
  Index most = 0;
  /// If given, each row is first repeated this often.
  Vector frequencies;

  void fields(auto&& field) {
    field("rowCount", rowCount);
    field("skipped", skipped);
    field("most", most);
    field("frequencies", frequencies);
  }
};

/// Up to `most` of the rows that are not skipped, ascending: one at random from each of equally long runs, so that
/// neither sorted nor periodic data bias the choice. Always the same rows for the same input.
Vector thinRows(const ThinningInput& input);

struct RecipeAndTable {
  Recipe recipe;
  Frame table;

  void fields(auto&& field) {
    field("recipe", recipe);
    field("table", table);
  }
};

/// Each row's frequency or sampling weight, and 0 where it has none that can be used.
Vector rowWeights(const RecipeAndTable& input);

}  // namespace credence
