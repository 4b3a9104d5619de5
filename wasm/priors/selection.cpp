#include "priors/selection.hpp"

#include <algorithm>
#include <cmath>

namespace credence {
namespace {

/// Without an intercept, the columns may still add up to a constant, as those of `0 + group` do. Then one that depends
/// on the others and the ones carries that constant, and is reported in the intercept's place.
void findConstant(const Geometry& geometry, const Independence& withOnes, Selection& selection) {
  constexpr double kRounding = 1e-8;
  const Constraints rules = constraintsOf(geometry, withOnes, true);
  for (Index rule = 0; rule < rules.constants.size() && !selection.centred; ++rule) {
    const auto weights = rules.weights.col(rule);
    const double constant = weights.dot(geometry.means()) - rules.constants[rule];
    const Index column = withOnes.dependent[rule];
    const double size = geometry.spread(column, false) + weights.cwiseAbs().dot(geometry.means().cwiseAbs());
    if (!(std::abs(constant) > kRounding * size)) continue;
    selection.centred = true;
    selection.constantWeights = weights / constant;
    selection.reported = {column};
  }
}

}  // namespace

std::vector<Index> afterOnes(std::vector<Index> columns) {
  columns.insert(columns.begin(), kOnes);
  return columns;
}

Constraints constraintsOf(const Geometry& geometry, const Independence& found, bool centred) {
  constexpr double kShareOfSpread = 1e-5;
  const auto count = static_cast<Index>(found.dependent.size());
  Constraints rules{.centre = centred ? geometry.means() : Vector::Zero(geometry.means().size()),
                    .weights = Matrix::Zero(geometry.means().size(), count),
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

Selection selectColumns(const Geometry& balanced, const Coding& coding, const std::vector<Index>& candidates) {
  Selection selection{.centred = coding.hasIntercept, .constantWeights = Vector::Zero(balanced.means().size())};
  if (coding.hasIntercept) {
    selection.constantWeights[0] = 1;
    selection.reported = {0};
  } else {
    findConstant(balanced, balanced.independence(afterOnes(candidates), true), selection);
  }
  const Independence found =
      balanced.independence(selection.centred ? afterOnes(candidates) : candidates, selection.centred);
  const auto isConstantPart = [&](Index column) {
    return column == kOnes || (selection.centred && column == selection.reported[0]);
  };
  selection.slopes = found.kept;
  selection.dropped = found.dependent;
  std::erase_if(selection.slopes, isConstantPart);
  std::erase_if(selection.dropped, isConstantPart);
  selection.spread = found.factor.bottomRightCorner(std::ssize(selection.slopes), std::ssize(selection.slopes));
  selection.reported.insert(selection.reported.end(), selection.slopes.begin(), selection.slopes.end());
  return selection;
}

}  // namespace credence
