#include "design/coding.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "design/levels.hpp"
#include "design/limits.hpp"
#include "design/text.hpp"

namespace credence {
namespace {

/// The column that a category stands for: g for both g and factor(g). Other variables go by their label.
std::string sourceName(const Expression& variable) {
  const Expression& inner = variable.calls("factor") || variable.calls("as.factor") ? variable.operands[0] : variable;
  return inner.kind == Expression::Kind::kName ? inner.text : label(variable);
}

Levels learnLevels(const Expression& variable, const Value& value, const std::vector<ReferenceLevel>& references,
                   const RowScreen& screen) {
  Levels levels = usedLevels(value, screen);
  requireWithinLimits(0, static_cast<double>(levels.size()),
                      label(variable) + ", with " + formatCount(std::ssize(levels)) + " levels,");
  levels = value.isOrdered ? inOrderOf(value.levels, levels) : sortLevels(levels);
  for (const auto& [column, level] : references) {
    if (column != sourceName(variable) && column != label(variable)) continue;
    const double index = LevelIndex(levels).find(level);
    if (std::isnan(index)) {
      throw Error("invalid-option", "The reference level " + inQuotes(level) + " is not in the fitted rows of " +
                                        column + ", which have " + listInQuotes(levels) + ".");
    }
    const auto reference = levels.begin() + static_cast<Index>(index);
    std::rotate(levels.begin(), reference, reference + 1);
  }
  return levels;
}

/// R's rule: a category leaves out its reference level if the term without it lies within an earlier term.
bool hasMargin(const std::vector<Term>& terms, std::size_t term, std::size_t variable) {
  Term rest = terms[term];
  std::erase(rest, variable);
  return rest.empty() || std::any_of(terms.begin(), terms.begin() + static_cast<Index>(term),
                                     [&](const Term& earlier) { return std::ranges::includes(earlier, rest); });
}

/// The first variable varies fastest.
std::vector<std::string> columnNames(const std::vector<Part>& parts, const std::vector<Value>& values,
                                     const Recipe& recipe) {
  std::vector<std::string> names{""};
  for (const Part& part : parts) {
    const Variable& variable = recipe.variables[part.variable];
    Levels suffixes = variable.levels.empty() ? values[part.variable].suffixes : variable.levels;
    if (suffixes.empty()) suffixes.emplace_back();
    std::vector<std::string> longer;
    for (auto suffix = suffixes.end() - part.width; suffix != suffixes.end(); ++suffix) {
      for (const std::string& name : names)
        longer.push_back(name + (name.empty() ? "" : ":") + variable.label + *suffix);
    }
    names = std::move(longer);
  }
  return names;
}

void learnColumns(const Terms& terms, const std::vector<Value>& values, Index rowCount, Recipe& recipe) {
  if (terms.hasIntercept) recipe.columnNames = recipe.columnTerms = {"(Intercept)"};
  // Without an intercept, the first category keeps all its levels and so takes the intercept's place.
  bool needsConstant = !terms.hasIntercept;
  for (std::size_t t = 0; t < terms.terms.size(); ++t) {
    std::vector<Part> parts;
    std::string name;
    double width = 1;
    for (const std::size_t v : terms.terms[t]) {
      const Index levels = std::ssize(recipe.variables[v].levels);
      Part part{v, levels > 0 ? levels : std::max<Index>(1, std::ssize(values[v].suffixes))};
      if (levels > 1 && !std::exchange(needsConstant, false) && hasMargin(terms.terms, t, v)) --part.width;
      parts.push_back(part);
      width *= static_cast<double>(part.width);
      name += (name.empty() ? "" : ":") + recipe.variables[v].label;
    }
    requireWithinLimits(rowCount, static_cast<double>(recipe.columnNames.size()) + width, name);
    for (std::string& column : columnNames(parts, values, recipe)) {
      recipe.columnNames.push_back(std::move(column));
      recipe.columnTerms.push_back(name);
    }
    recipe.terms.push_back(name);
    recipe.parts.push_back(std::move(parts));
  }
}

void learnPredictors(const Terms& terms, const Evaluator& evaluator, Recipe& recipe) {
  const auto add = [&](const Expression& expression, const Levels& levels) {
    for (const std::string& name : evaluator.columnsOf(expression)) {
      auto found = std::ranges::find(recipe.predictors, name, &Predictor::name);
      Predictor& predictor =
          found == recipe.predictors.end() ? recipe.predictors.emplace_back(name, std::nullopt) : *found;
      if (!levels.empty() && sourceName(expression) == name) predictor.levels = levels;
    }
  };
  for (std::size_t v = 0; v < terms.variables.size(); ++v) add(terms.variables[v], recipe.variables[v].levels);
  for (const Expression& offset : terms.offsets) {
    add(offset, {});
    recipe.offsets.push_back(label(offset));
  }
}

std::vector<std::string> emptyCells(const Term& categories, const Recipe& recipe, const std::vector<Value>& values,
                                    const std::vector<Index>& rows) {
  std::size_t cells = 1;
  for (const std::size_t v : categories) {
    cells *= recipe.variables[v].levels.size();
    if (cells > 100 * limits::kColumns) return {};
  }
  std::vector<char> isSeen(cells, 0);
  for (const Index row : rows) {
    std::size_t cell = 0;
    for (const std::size_t v : categories) {
      cell = (cell * recipe.variables[v].levels.size()) + static_cast<std::size_t>(values[v].at(row));
    }
    isSeen[cell] = 1;
  }
  std::vector<std::string> empty;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (isSeen[cell] != 0) continue;
    std::string name;
    std::size_t stride = cells;
    for (const std::size_t v : categories) {
      const auto& [variable, levels, columns] = recipe.variables[v];
      stride /= levels.size();
      name += (name.empty() ? "" : " with ") + variable + " " + inQuotes(levels[cell / stride % levels.size()]);
    }
    empty.push_back(name);
  }
  return empty;
}

}  // namespace

void learnCoding(const Terms& terms, const std::vector<Value>& values, const std::vector<ReferenceLevel>& references,
                 const Evaluator& evaluator, Recipe& recipe) {
  for (std::size_t v = 0; v < values.size(); ++v) {
    const Expression& variable = terms.variables[v];
    recipe.variables.push_back(
        {label(variable),
         values[v].isCategory() ? learnLevels(variable, values[v], references, evaluator.screen()) : Levels{},
         evaluator.columnsOf(variable)});
  }
  recipe.hasIntercept = terms.hasIntercept;
  learnColumns(terms, values, evaluator.rowCount(), recipe);
  learnPredictors(terms, evaluator, recipe);
}

void noteEmptyCells(const Recipe& recipe, const std::vector<Value>& values, Design& design) {
  constexpr std::size_t kMostNotes = 5;
  std::set<Term> checked;
  std::vector<Term> noted;
  for (std::size_t t = 0; t < recipe.parts.size() && noted.size() < kMostNotes; ++t) {
    Term categories;
    for (const Part& part : recipe.parts[t]) {
      if (values[part.variable].isCategory()) categories.push_back(part.variable);
    }
    if (categories.size() < 2 || !checked.insert(categories).second) continue;
    // A gap in a:b is a gap in a:b:c too, and is said once.
    if (std::ranges::any_of(noted, [&](const Term& part) { return std::ranges::includes(categories, part); })) continue;
    const std::vector<std::string> empty = emptyCells(categories, recipe, values, design.rows);
    if (empty.empty()) continue;
    noted.push_back(categories);
    design.notes.push_back({"empty-cell", "No row has " + formatList(empty, 4) + ", so the data say nothing about " +
                                              recipe.terms[t] + " there. Merge levels or remove the interaction."});
  }
}

void noteManyLevels(const Recipe& recipe, Design& design) {
  // With m trials a level, the other coefficients come out about m / (m − 1) times too large.
  constexpr double kFewTrials = 10;
  constexpr Index kManyLevels = 8;
  if ((recipe.family != "bernoulli" && recipe.family != "binomial") || recipe.terms.size() < 2) return;
  for (const Variable& variable : recipe.variables) {
    const Index levels = std::ssize(variable.levels);
    const double each = design.trials.sum() / static_cast<double>(levels);
    if (levels < kManyLevels || each >= kFewTrials) continue;
    design.notes.push_back(
        {"many-levels", variable.label + " has " + formatCount(levels) + " levels with about " + formatNumber(each, 2) +
                            " outcomes each. In a yes-or-no model that makes the other effects look stronger than "
                            "they are: with pairs, an odds ratio of 3 comes out as up to 9. Merge levels, or for "
                            "matched sets use conditional logistic regression."});
  }
}

}  // namespace credence
