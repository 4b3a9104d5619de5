#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design/frame.hpp"
#include "design/recipe.hpp"

namespace credence {

struct EffectInput {
  Frame table;
  std::vector<Predictor> predictors;
  std::string column;

  void fields(auto&& field) {
    field("table", table);
    field("predictors", predictors);
    field("column", column);
  }
};

/// A column of a table.
struct GridColumn {
  std::string name;
  std::string type;
  Vector values;
  std::optional<std::vector<std::string>> levels;

  void fields(auto&& field) {
    field("name", name);
    field("type", type);
    field("values", values);
    field("levels", levels);
  }
};

struct EffectGrid {
  /// The chosen predictor over its range or levels.
  GridColumn varied;
  /// The others, as long as `varied`, each at its median or commonest level.
  std::vector<GridColumn> held;
  /// Where each row of the table lies along `varied`.
  Vector positions;

  void fields(auto&& field) {
    field("varied", varied);
    field("held", held);
    field("positions", positions);
  }
};

EffectGrid effectGrid(const EffectInput& input);

}  // namespace credence
