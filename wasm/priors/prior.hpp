#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design/design.hpp"
#include "models/model.hpp"
#include "priors/basis.hpp"
#include "priors/row_facts.hpp"
#include "priors/widening.hpp"

namespace credence {

struct NormalPrior {
  /// A term or a coefficient; unused for the intercept.
  std::string name;
  double mean = 0;
  double sd = 1;

  void fields(auto&& field) {
    field("name", name);
    field("mean", mean);
    field("sd", sd);
  }
};

/// What the user set. The rest keeps its default.
struct PriorOptions {
  std::optional<double> variance;
  std::vector<NormalPrior> terms;
  std::optional<NormalPrior> intercept;
  /// The mean of the exponential prior on sigma, or on the overdispersion.
  std::optional<double> sigma;
  std::optional<double> overdispersion;
  std::optional<double> noiseVariance;
  double scale = 1;
  bool widen = true;

  void fields(auto&& field) {
    field("variance", variance);
    field("terms", terms);
    field("intercept", intercept);
    field("sigma", sigma);
    field("overdispersion", overdispersion);
    field("noiseVariance", noiseVariance);
    field("scale", scale);
    field("widen", widen);
  }
};

struct PriorSummary {
  std::string name;
  std::string distribution;
  double mean = 0;
  double sd = 0;
  bool isDefault = true;
  /// The sd that it would have had unwidened.
  std::optional<double> widenedFrom;

  void fields(auto&& field) {
    field("name", name);
    field("distribution", distribution);
    field("mean", mean);
    field("sd", sd);
    field("isDefault", isDefault);
    field("widenedFrom", widenedFrom);
  }
};

struct Prior {
  Basis basis;
  RowFacts rowFacts;
  ScalePrior scale;
  std::vector<PriorSummary> summaries;
  Notes notes;
  /// If there are any, the basis does not have `PriorOptions::scale` yet, since that multiplies the widened prior.
  std::vector<WidenableTerm> widenable;
  bool hasIntercept = false;

  void widen(const Vector& widths, double factor);
};

/// `observed` is the geometry of the design's rows.
Prior buildPrior(const LearntDesign& learnt, const Geometry& observed, const PriorOptions& options);

}  // namespace credence
