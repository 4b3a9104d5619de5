#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inference/posterior.hpp"

namespace credence {

/// How a point becomes the user's parameters: `shift + map × coefficients`, then the scale if it has a name.
struct Reporting {
  std::vector<std::string> names;
  Matrix map;
  Vector shift;
  std::string scaleName;

  [[nodiscard]] std::vector<std::string> allNames() const;
  /// A row for each point, in and out.
  [[nodiscard]] Matrix apply(const MatrixView& points) const;
};

struct Parameter {
  std::string name;
  double mean = 0;
  double sd = 0;
  double median = 0;
  double lower = 0;
  double upper = 0;
  std::optional<double> ess;
  double mcse = 0;

  void fields(auto&& field) {
    field("name", name);
    field("mean", mean);
    field("sd", sd);
    field("median", median);
    field("lower", lower);
    field("upper", upper);
    field("ess", ess);
    field("mcse", mcse);
  }
};

/// `values` is `reporting.apply(sample.draws)`.
std::vector<Parameter> summarise(const Sample& sample, const Matrix& values, const Reporting& reporting);
std::vector<Parameter> summarise(const NormalMixture& mixture, const Reporting& reporting);

}  // namespace credence
