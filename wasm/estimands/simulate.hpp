#pragma once

#include <optional>

#include "estimands/new_rows.hpp"
#include "estimands/row_job.hpp"

namespace credence {

/// A row for each row of the table, a column for each draw.
struct Simulation {
  Matrix expected;
  Matrix observations;

  void fields(auto&& field) {
    field("expected", expected);
    field("observations", observations);
  }
};

/// Data sets that the model could have produced: from the posterior or, in a state that has none, from the prior.
class SimulateJob final : public Sequence {
 public:
  struct Input : StateAndData {
    Index count = 50;
    double seed = 1;

    void fields(auto&& field) {
      StateAndData::fields(field);
      field("count", count);
      field("seed", seed);
    }
  };

  explicit SimulateJob(const Input& input);

  [[nodiscard]] Simulation result() const;

 private:
  Job* after(const Job* /*finished*/) override { return nullptr; }
  void simulateRows(RowRange range, Eigen::Ref<Matrix> out) const;

  double seed_;
  NewRows rows_;
  /// The model's, a row for each draw.
  Matrix inputs_;
  RowJob job_;
};

}  // namespace credence
