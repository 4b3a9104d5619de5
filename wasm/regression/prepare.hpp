#pragma once

#include <string>
#include <vector>

#include "inference/prior_search.hpp"
#include "inference/summary.hpp"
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

/// All that new rows need of a model: plain data, so that a fit can cross to another worker.
struct FitState {
  Recipe recipe;
  Basis basis;
  ScalePrior scale;
  /// Of the rows that were fitted, in any order.
  double fingerprint = 0;
  Posterior posterior;

  [[nodiscard]] const Family& family() const { return familyNamed(recipe.family); }
  [[nodiscard]] Reporting reporting() const;

  void fields(auto&& field) {
    field("recipe", recipe);
    field("basis", basis);
    field("scale", scale);
    field("fingerprint", fingerprint);
    field("posterior", posterior);
  }
};

struct Description {
  FitState state;
  Index rowsUsed = 0;
  std::vector<SkippedRows> skipped;
  std::vector<PriorSummary> priors;
  Notes notes;

  void fields(auto&& field) {
    field("state", state);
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

  [[nodiscard]] bool mayWiden() const { return !prior_.widenable.empty(); }
  PriorSearch& search() { return search_; }
  /// Once the search is over. It gives the description away, so call it once.
  Description finish();
  [[nodiscard]] const Model& model() const { return model_; }
  /// The table's row behind each of the model's.
  [[nodiscard]] const std::vector<Index>& tableRows() const { return tableRows_; }

 private:
  Preparation(LearntDesign learnt, const PriorOptions& options);

  Description description_;
  double scale_;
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

/// "rows 3, 8 and 12 more", from rows counted from 0.
std::string formatRows(const std::vector<Index>& rows, std::size_t most);

struct StateAndData {
  FitState state;
  Frame data;

  void fields(auto&& field) {
    field("state", state);
    field("data", data);
  }
};

bool isFittedData(const StateAndData& input);

/// A table's rows in a fit's coordinates, less those that the fit can say nothing of.
struct NewRows {
  NewRows(const FitState& state, const Frame& frame, bool withResponse);

  /// A row for each row of the table, from a column for each row kept. Skipped rows are NaN.
  [[nodiscard]] Matrix scatter(const MatrixView& byKeptRow) const;

  Index tableRows;
  /// Zero without the response.
  double fingerprint = 0;
  Observations data;
  std::vector<Index> rows;
  std::vector<SkippedRows> skipped;
  Notes notes;
};

}  // namespace credence
