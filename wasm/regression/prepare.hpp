#pragma once

#include <string>
#include <vector>

#include "estimands/fit_state.hpp"
#include "inference/prior_search.hpp"
#include "models/model.hpp"
#include "priors/prior.hpp"

namespace credence {

/// What defines a model.
struct ModelInput {
  Frame data;
  std::string formula;
  DesignOptions design;
  PriorOptions prior;

  void fields(auto&& field) {
    field("data", data);
    field("formula", formula);
    field("design", design);
    field("prior", prior);
  }
};

struct Description {
  FitState state;
  FamilyEntry family;
  std::vector<ParameterRole> roles;
  Index rowsUsed = 0;
  std::vector<SkippedRows> skipped;
  std::vector<PriorSummary> priors;
  Notes notes;

  void fields(auto&& field) {
    field("state", state);
    field("family", family);
    field("roles", roles);
    field("rowsUsed", rowsUsed);
    field("skipped", skipped);
    field("priors", priors);
    field("notes", notes);
  }
};

/// From a table and a formula to a model, under the prior as it has widened to these data.
class Preparation {
 public:
  explicit Preparation(const ModelInput& input)
      : Preparation(learnDesign(input.data, input.formula, input.design), input.prior) {}

  [[nodiscard]] bool mayWiden() const { return !prior_.plan.terms.empty(); }
  PriorSearch& search() { return search_; }
  /// Once the search is over. It gives the description away, so call it once.
  Description finish();
  [[nodiscard]] const Model& model() const { return model_; }
  /// The table's row behind each of the model's.
  [[nodiscard]] const std::vector<Index>& tableRows() const { return tableRows_; }

 private:
  Preparation(LearntDesign learnt, const PriorOptions& options);

  Description description_;
  Prior prior_;
  std::vector<Index> tableRows_;
  Model model_;
  PriorSearch search_;
};

class DescribeJob final : public Sequence {
 public:
  using Input = ModelInput;

  explicit DescribeJob(const Input& input);
  Description result() { return preparation_.finish(); }

 private:
  Job* after(const Job* /*finished*/) override { return nullptr; }

  Preparation preparation_;
};

}  // namespace credence
