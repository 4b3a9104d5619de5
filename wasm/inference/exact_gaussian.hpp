#pragma once

#include "inference/answer.hpp"
#include "models/model.hpp"

namespace credence {

/// The linear model with normal noise, which needs no sampling.
Answer solveGaussian(const Model& model, const Reporting& reporting);

}  // namespace credence
