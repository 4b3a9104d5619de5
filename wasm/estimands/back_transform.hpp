#pragma once

#include <string>

#include "core/linear_algebra.hpp"

namespace credence {

/// As `predict` gives them.
struct BackTransformInput {
  std::string transform;
  Vector mean;
  Vector latentSd;
  Vector meanLower;
  Vector meanUpper;
  Vector lower;
  Vector upper;

  void fields(auto&& field) {
    field("transform", transform);
    field("mean", mean);
    field("latentSd", latentSd);
    field("meanLower", meanLower);
    field("meanUpper", meanUpper);
    field("lower", lower);
    field("upper", upper);
  }
};

struct BackTransformed {
  Vector median;
  Vector medianSd;
  Vector medianLower;
  Vector medianUpper;
  Vector lower;
  Vector upper;

  void fields(auto&& field) {
    field("median", median);
    field("medianSd", medianSd);
    field("medianLower", medianLower);
    field("medianUpper", medianUpper);
    field("lower", lower);
    field("upper", upper);
  }
};

/// Noise on the real line is symmetric, so the mean is a median too, and a rising function keeps every quantile.
BackTransformed backTransform(const BackTransformInput& input);

}  // namespace credence
