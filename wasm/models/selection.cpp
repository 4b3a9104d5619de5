#include "models/selection.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace credence {
namespace {

bool contains(const std::vector<Index>& columns, Index column) {
  return std::ranges::find(columns, column) != columns.end();
}

std::vector<Index> afterOnes(std::vector<Index> columns) {
  columns.insert(columns.begin(), kOnes);
  return columns;
}

/// A note for the constant ones among `columns`, and one for the rest.
Notes describeDependent(const Geometry& geometry, const Recipe& recipe, const std::vector<Index>& columns,
                        const std::string& outcome) {
  Notes notes;
  for (const bool constant : {true, false}) {
    std::vector<std::string> names;
    for (const Index column : columns) {
      if (geometry.isConstant(column) == constant) names.push_back(recipe.columnNames[column]);
    }
    if (names.empty()) continue;
    std::string message = formatList(names, 20) + (names.size() == 1 ? " is " : " are each ");
    message += constant ? "the same in every row used. " : "a combination of earlier columns. ";
    message += outcome + (constant ? "" : " If a variable lies far from zero, centring it may help.");
    notes.push_back({constant ? "constant-column" : "collinear", message});
  }
  return notes;
}

Constraints constraintsOf(const Geometry& geometry, const Independence& found, bool centred) {
  constexpr double kShareOfSpread = 1e-5;
  const auto count = static_cast<Index>(found.dependent.size());
  Constraints rules{.weights = Matrix::Zero(geometry.means().size(), count),
                    .constants = Vector::Zero(count),
                    .tolerances = Vector(count)};
  for (Index rule = 0; rule < count; ++rule) {
    const Index column = found.dependent[rule];
    rules.weights(column, rule) = -1;
    rules.tolerances[rule] = kShareOfSpread * geometry.spread(column, centred) + 8 * geometry.resolution(column);
    for (Index k = 0; k < found.combinations.rows(); ++k) {
      const Index source = found.kept[k];
      (source == kOnes ? rules.constants[rule] : rules.weights(source, rule)) = found.combinations(k, rule);
    }
  }
  return rules;
}

/// With as many columns as rows every column depends on the others, so only those that never vary are dropped.
Independence varyingColumns(const Geometry& geometry, const std::vector<Index>& candidates, bool centred) {
  Independence found;
  for (const Index column : candidates) {
    const bool varies = centred ? !geometry.isConstant(column) : geometry.spread(column, false) > 0;
    (varies ? found.kept : found.dependent).push_back(column);
  }
  return found;
}

/// Without an intercept, the columns may still add up to a constant, as those of `0 + group` do. Then one that depends
/// on the others and the ones carries that constant, and is reported in the intercept's place.
void findConstant(const Geometry& geometry, const Independence& withOnes, Index rows, Selection& selection) {
  constexpr double kRounding = 1e-8;
  const Constraints rules = constraintsOf(geometry, withOnes, true);
  for (Index rule = 0; rule < rules.constants.size() && !selection.centred; ++rule) {
    const auto weights = rules.weights.col(rule);
    const double constant = weights.dot(geometry.means()) - rules.constants[rule];
    const Index column = withOnes.dependent[rule];
    const double size = geometry.spread(column, false) + weights.cwiseAbs().dot(geometry.means().cwiseAbs());
    if (!(std::abs(constant) > kRounding * size)) continue;
    // As many columns as rows can make anything. They count only if they simply add up to it.
    const Eigen::ArrayXd sizes = weights.cwiseAbs();
    if (std::ssize(withOnes.kept) >= rows && (sizes.min((sizes - 1).abs()) > kRounding).any()) continue;
    selection.centred = true;
    selection.constantWeights = weights / constant;
    selection.reported = {column};
  }
}

}  // namespace

Selection selectColumns(const Geometry& geometry, const Recipe& recipe, Index rows,
                        const std::vector<Index>& candidates) {
  Selection selection{.centred = recipe.hasIntercept, .constantWeights = Vector::Zero(geometry.means().size())};
  if (recipe.hasIntercept) {
    selection.constantWeights[0] = 1;
  } else {
    findConstant(geometry, geometry.independence(afterOnes(candidates), true), rows, selection);
  }
  const Index slopesAsked = std::ssize(candidates) - std::ssize(selection.reported);
  const bool wide = slopesAsked > 0 && slopesAsked >= rows - 1;

  const bool centred = selection.centred;
  const Independence found = wide ? varyingColumns(geometry, candidates, centred)
                                  : geometry.independence(centred ? afterOnes(candidates) : candidates, centred);
  selection.slopes = found.kept;
  std::erase_if(selection.slopes,
                [&](Index column) { return column == kOnes || contains(selection.reported, column); });
  const auto count = static_cast<Index>(selection.slopes.size());
  if (wide) {
    selection.spread = Matrix::Zero(count, count);
    for (Index k = 0; k < count; ++k) selection.spread(k, k) = geometry.spread(selection.slopes[k], centred);
    selection.notes.push_back(
        {"few-rows", "With " + std::to_string(candidates.size()) + " predictor columns and " + std::to_string(rows) +
                         " rows, the data cannot tell all the effects apart. Each slope has its own independent "
                         "prior, which sets much of the result. Use fewer terms or more rows."});
  } else {
    const double divisor = std::max(static_cast<double>(rows) - (centred ? 1 : 0), 1.0);
    selection.spread = found.factor.bottomRightCorner(count, count) / std::sqrt(divisor);
  }

  if (recipe.hasIntercept) selection.reported = {0};
  selection.reported.insert(selection.reported.end(), selection.slopes.begin(), selection.slopes.end());
  std::vector<Index> dropped = found.dependent;
  std::erase_if(dropped, [&](Index column) { return contains(selection.reported, column); });
  const Notes notes = describeDependent(geometry, recipe, dropped,
                                        "The data say nothing of such a column's own effect, so it was left out.");
  selection.notes.insert(selection.notes.end(), notes.begin(), notes.end());
  selection.constraints = constraintsOf(geometry, found, centred);
  for (const Index column : found.dependent) selection.constraints.names.push_back(recipe.columnNames[column]);
  return selection;
}

Notes describeUnidentified(const Geometry& geometry, const Recipe& recipe, std::vector<Index> columns) {
  if (recipe.hasIntercept) columns[0] = kOnes;
  return describeDependent(geometry, recipe, geometry.independence(columns, recipe.hasIntercept).dependent,
                           "Such a column is kept because of the prior you set, and that prior alone decides how "
                           "its effect is told from the others.");
}

Notes describeEntangled(const Geometry& geometry, const Recipe& recipe, const std::vector<Index>& reported) {
  constexpr double kNearlyCollinear = 0.02;
  std::vector<Index> columns = reported;
  if (recipe.hasIntercept) columns[0] = kOnes;
  const Independence found = geometry.independence(columns, recipe.hasIntercept);
  std::vector<std::string> names;
  for (Index k = recipe.hasIntercept ? 1 : 0; k < found.factor.cols(); ++k) {
    const bool isClose = std::abs(found.factor(k, k)) < kNearlyCollinear * found.factor.col(k).norm();
    if (isClose) names.push_back(recipe.columnNames[found.kept[k]]);
  }
  if (names.empty()) return {};
  return {{"entangled-prior", "Earlier columns nearly reproduce " + formatList(names) +
                                  ". With a prior of your own on "
                                  "some of these and the default on the rest, even a wide prior can hold an effect "
                                  "near zero. Centre the variables, "
                                  "or set priors on all of them or none."}};
}

}  // namespace credence
