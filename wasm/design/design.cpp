#include "design/design.hpp"

#include <algorithm>

#include "design/coding.hpp"
#include "design/columns.hpp"
#include "design/extent.hpp"
#include "design/limits.hpp"
#include "design/response.hpp"
#include "design/terms.hpp"
#include "design/text.hpp"

namespace credence {
namespace {

void requireRowLimit(const Frame& frame) {
  if (frame.rowCount <= limits::kRows) return;
  throw Error("too-large", "The data have " + formatCount(frame.rowCount) + " rows, past the limit of " +
                               formatCount(limits::kRows) + ".");
}

/// An option that changed nothing would leave the user reading the estimates the wrong way round.
void refuseUnusedOptions(const DesignOptions& options, const Recipe& recipe) {
  if (!options.event.empty() && !recipe.event) {
    throw Error("invalid-option", "event is for a response with two values, not for " + recipe.response + " in a " +
                                      recipe.family + " model.");
  }
  for (const ReferenceLevel& reference : options.references) {
    const std::string& name = reference.column;
    const auto isPredictor = [&](const Predictor& predictor) { return predictor.name == name && predictor.levels; };
    const auto isVariable = [&](const Variable& variable) {
      return variable.label == name && !variable.levels.empty();
    };
    if (std::ranges::any_of(recipe.predictors, isPredictor) || std::ranges::any_of(recipe.variables, isVariable))
      continue;
    throw Error("invalid-option",
                "A reference level is given for " + inQuotes(name) + ", which the formula does not use as a category.");
  }
}

/// Levels are learnt from the complete rows, so with categories the plain columns must be screened beforehand.
void screenPlainColumns(Evaluator& evaluator, const std::vector<Expression>& variables) {
  Vector scratch(evaluator.rowCount());
  for (const Expression& variable : variables) {
    if (evaluator.isPlain(variable)) evaluator.readPlain(variable.text, scratch.data());
  }
}

void refuseUnusableRows(const RowScreen& screen) {
  screen.refuseInvalid();
  screen.refuseEmpty();
}

void noteDroppedRows(Index rowCount, const std::string& outcome, Design& design) {
  if (design.skipped.empty()) return;
  const Index dropped = rowCount - std::ssize(design.rows);
  design.notes.push_back({"rows-dropped", formatCount(dropped) + " of " + formatCount(rowCount) +
                                              (dropped == 1 ? " rows was " : " rows were ") + outcome + ": " +
                                              describeSkipped(design.skipped) + "."});
}

LearntDesign learn(const Frame& frame, const Formula& formula, const DesignOptions& options) {
  const Terms terms = expandTerms(formula, frame);
  if (terms.terms.empty() && !terms.hasIntercept) {
    throw FormulaError(formula.terms.at, "The model has no terms and no intercept, so there is nothing to fit.");
  }
  LearntDesign result;
  Recipe& recipe = result.recipe;
  Design& design = result.design;
  design.notes = terms.notes;

  RowScreen screen(frame.rowCount);
  Evaluator evaluator(frame, screen);
  Response response(evaluator, formula.response);
  std::vector<Value> values = evaluateVariables(evaluator, terms.variables);
  design.offset = sumOffsets(evaluator, terms.offsets);
  if (std::ranges::any_of(values, &Value::isCategory)) {
    screenPlainColumns(evaluator, terms.variables);
    refuseUnusableRows(screen);
  }
  learnCoding(terms, values, options.references, evaluator, recipe);
  writeColumns(evaluator, recipe, terms.variables, values, design);
  refuseUnusableRows(screen);

  recipe.response = label(formula.response);
  recipe.responseColumns = evaluator.columnsOf(formula.response);
  recipe.learnt = evaluator.learnt();
  response.learn(options, recipe);
  refuseUnusedOptions(options, recipe);
  response.write(recipe, design);
  screen.refuseInvalid();

  keepScreenedRows(screen, design);
  recipe.extents = learnExtents(evaluator, terms.variables, values, recipe, design);
  noteDroppedRows(frame.rowCount, "left out", design);
  noteOneClass(recipe, design);
  noteEmptyCells(recipe, values, design);
  noteManyLevels(recipe, design);
  keepVariables(evaluator, terms.variables, values, result);
  return result;
}

}  // namespace

LearntDesign learnDesign(const Frame& frame, const std::string& formula, const DesignOptions& options) {
  requireRowLimit(frame);
  try {
    return learn(frame, parseFormula(formula), options);
  } catch (const FormulaError& error) {
    throw Error(error.code(), error.placedIn(formula));
  }
}

Design applyRecipe(const Recipe& recipe, const Frame& frame, bool withResponse) {
  requireRowLimit(frame);
  requireWithinLimits(frame.rowCount, static_cast<double>(recipe.columnNames.size()), "This table");
  std::vector<Expression> variables(recipe.variables.size());
  std::vector<Expression> offsets(recipe.offsets.size());
  std::ranges::transform(recipe.variables, variables.begin(), parseLabel, &Variable::label);
  std::ranges::transform(recipe.offsets, offsets.begin(), parseLabel);

  Design design;
  RowScreen screen(frame.rowCount);
  Evaluator evaluator(frame, screen, recipe.learnt);
  if (withResponse) {
    const Expression response = parseLabel(recipe.response);
    Response(evaluator, response).write(recipe, design);
  } else {
    design.y = Vector::Zero(frame.rowCount);
    design.trials = readTrials(recipe, frame);
  }
  std::vector<Value> values = evaluateVariables(evaluator, variables);
  design.offset = sumOffsets(evaluator, offsets);
  writeColumns(evaluator, recipe, variables, values, design);
  keepScreenedRows(screen, design);
  noteDroppedRows(frame.rowCount, "left empty", design);
  return design;
}

}  // namespace credence
