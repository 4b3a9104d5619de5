#include "regression/prepare.hpp"

#include <cmath>
#include <utility>

#include "design/fingerprint.hpp"

namespace credence {
namespace {

/// Also fills in the description's part that does not depend on the prior.
Prior priorOf(LearntDesign& learnt, const PriorOptions& options, Description& description) {
  const Recipe& recipe = learnt.recipe;
  Design& design = learnt.design;
  recipe.entry().make(recipe.entry(), recipe.familyOptions)->prepare(design.responses);
  Fingerprint fingerprint(design);
  Prior prior(learnt, options, [&](Index end) { fingerprint.advanceTo(end); });
  description = {.state = {.recipe = recipe, .unit = prior.unit, .fingerprint = fingerprint.finish()},
                 .rowsUsed = std::ssize(design.rows),
                 .skipped = std::move(design.skipped),
                 .notes = std::move(design.notes)};
  return prior;
}

Model modelOf(const Recipe& recipe, const Prior& prior, Design& design) {
  const Parametrisation& parameters = prior.parameters;
  std::vector<bool> isUnmixed;
  for (std::size_t k = 0; k < design.blocks.size(); ++k) {
    isUnmixed.push_back(prior.rowFacts[k].mayStayUnmixed);
    isUnmixed[k] ? parameters.bases[k].observeUnmixed(design.blocks[k]) : parameters.bases[k].observe(design.blocks[k]);
  }
  return {{recipe, design}, parameters.layout, parameters.mixing(recipe, isUnmixed), prior.unit};
}

/// In the units of the model's shifts.
double rowLengthBound(const Prior& prior) {
  double bound = prior.rowFacts[0].lengthBound / prior.unit;
  for (std::size_t k = 1; k < prior.rowFacts.size(); ++k) bound = std::max(bound, prior.rowFacts[k].lengthBound);
  return bound;
}

}  // namespace

Preparation::Preparation(LearntDesign learnt, const PriorOptions& options)
    : prior_(priorOf(learnt, options, description_)),
      tableRows_(std::move(learnt.design.rows)),
      model_(modelOf(learnt.recipe, prior_, learnt.design)),
      search_(model_, prior_.plan, rowLengthBound(prior_)) {}

Description Preparation::finish() {
  prior_.widen(search_.widths());
  description_.state.parameters = std::move(prior_.parameters);
  description_.state.evidenceCharge = search_.charge();
  description_.family = description_.state.recipe.entry();
  description_.roles = description_.state.reporting().roles;
  description_.priors = std::move(prior_.summaries);
  description_.notes.insert(description_.notes.end(), prior_.notes.begin(), prior_.notes.end());
  return std::move(description_);
}

DescribeJob::DescribeJob(const Input& input) : preparation_(input) {
  if (preparation_.mayWiden()) begin(&preparation_.search());
}

}  // namespace credence
