#pragma once

#include "design/design.hpp"
#include "design/evaluator.hpp"
#include "design/terms.hpp"

namespace credence {

/// Freezes the levels of each category and the columns of each term. `values` has one entry for each variable.
Coding learnCoding(const Terms& terms, const std::vector<Value>& values, const std::vector<ReferenceLevel>& references,
                   const Evaluator& evaluator);

/// Adds the table's columns that the terms read.
void addPredictors(const Terms& terms, const Coding& coding, const Evaluator& evaluator,
                   std::vector<Predictor>& predictors);

/// Notes the combinations of levels that an interaction needs and no row has. The categories must be recoded.
void noteEmptyCells(const Coding& coding, const std::vector<Value>& values, Design& design);

/// Notes a category whose many small levels bias the other coefficients of a yes-or-no model.
void noteManyLevels(const Recipe& recipe, Design& design);

}  // namespace credence
