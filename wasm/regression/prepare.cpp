#include "regression/prepare.hpp"

#include <limits>
#include <map>
#include <utility>

#include "design/fingerprint.hpp"
#include "kernels/products.hpp"

namespace credence {
namespace {

/// Takes out the rows that break a rule which all the fitted rows obey.
void skipOutsiders(const Basis& basis, Design& design) {
  const std::vector<Index> broken = basis.brokenConstraints(design.x);
  std::map<Index, std::vector<double>> byRule;
  std::vector<Index> kept;
  std::vector<Index> keptRows;
  for (Index i = 0; i < design.x.rows(); ++i) {
    if (broken[i] >= 0) {
      byRule[broken[i]].push_back(static_cast<double>(design.rows[i]));
    } else {
      kept.push_back(i);
      keptRows.push_back(design.rows[i]);
    }
  }
  if (byRule.empty()) return;

  std::vector<std::string> names;
  for (const auto& [rule, rows] : byRule) {
    names.push_back(basis.constraints.names[rule]);
    design.skipped.push_back({"the fitted data say nothing of this value of " + names.back(),
                              Eigen::Map<const Vector>(rows.data(), std::ssize(rows))});
  }
  const Index count = design.x.rows() - std::ssize(kept);
  design.notes.push_back({"outside-the-data", formatCount(count) + (count == 1 ? " row was" : " rows were") +
                                                  " left empty. In the fitted data " + formatList(names) +
                                                  " never varied apart from the other columns, so the effect is "
                                                  "unknown. Fit data in which it does, or leave the term out."});
  design.x = pickRows(design.x, kept);
  for (Vector* column : {&design.y, &design.trials, &design.offset}) *column = pickRows(*column, kept);
  design.rows = keptRows;
}

/// Also fills in the description's part that does not depend on the prior.
Prior priorOf(const LearntDesign& learnt, const PriorOptions& options, Description& description) {
  const Design& design = learnt.design;
  Fingerprint fingerprint(design);
  const Moments moments = momentsOf(design.x.rightCols(design.x.cols() - (learnt.recipe.hasIntercept ? 1 : 0)), {},
                                    [&](Index end) { fingerprint.advanceTo(end); });
  description = {.state = {.recipe = learnt.recipe, .fingerprint = fingerprint.finish()},
                 .rowsUsed = design.x.rows(),
                 .skipped = design.skipped,
                 .notes = design.notes};
  return buildPrior(learnt, Geometry(moments, learnt.recipe), options);
}

Model modelOf(const Family& family, const Prior& prior, Design& design) {
  const Basis& basis = prior.basis;
  if (!prior.rowFacts.mayStayUnmixed) return {family, basis.observe(design), prior.scale};
  return {family, basis.observeUnmixed(design), prior.scale, basis.reported};
}

}  // namespace

Reporting FitState::reporting() const {
  return {basis.names, basis.reported, basis.reportedShift, scale.isFree() ? family().scaleName() : ""};
}

Preparation::Preparation(LearntDesign learnt, const PriorOptions& options)
    : scale_(options.scale),
      prior_(priorOf(learnt, options, description_)),
      tableRows_(std::move(learnt.design.rows)),
      model_(modelOf(description_.state.family(), prior_, learnt.design)),
      search_(model_, prior_.widenable, options.scale, prior_.rowFacts.lengthBound) {}

Description Preparation::finish() {
  if (mayWiden()) prior_.widen(search_.widths(), scale_);
  description_.state.basis = std::move(prior_.basis);
  description_.state.scale = prior_.scale;
  description_.priors = std::move(prior_.summaries);
  description_.notes.insert(description_.notes.end(), prior_.notes.begin(), prior_.notes.end());
  return std::move(description_);
}

DescribeJob::DescribeJob(const Input& input) : preparation_(input) {
  if (preparation_.mayWiden()) begin(&preparation_.search());
}

std::string formatRows(const std::vector<Index>& rows, std::size_t most) {
  std::vector<std::string> numbers(rows.size());
  for (std::size_t i = 0; i < rows.size() && i < most; ++i) numbers[i] = std::to_string(rows[i] + 1);
  return (rows.size() == 1 ? "row " : "rows ") + formatList(numbers, most);
}

bool isFittedData(const StateAndData& input) {
  return NewRows(input.state, input.data, true).fingerprint == input.state.fingerprint;
}

NewRows::NewRows(const FitState& state, const Frame& frame, bool withResponse) : tableRows(frame.rowCount) {
  Design design = applyRecipe(state.recipe, frame, withResponse);
  skipOutsiders(state.basis, design);
  if (withResponse) fingerprint = Fingerprint(design).finish();
  data = state.basis.observe(design);
  rows = std::move(design.rows);
  skipped = std::move(design.skipped);
  notes = std::move(design.notes);
}

Matrix NewRows::scatter(const MatrixView& byKeptRow) const {
  Matrix all = Matrix::Constant(tableRows, byKeptRow.rows(), std::numeric_limits<double>::quiet_NaN());
  for (Index i = 0; const Index row : rows) all.row(row) = byKeptRow.col(i++);
  return all;
}

}  // namespace credence
