#pragma once

#include <optional>
#include <string>
#include <vector>

#include "inference/posterior.hpp"
#include "priors/parameters.hpp"

namespace credence {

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
