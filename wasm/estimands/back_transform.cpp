#include "estimands/back_transform.hpp"

#include "design/transforms.hpp"

namespace credence {

BackTransformed backTransform(const BackTransformInput& input) {
  const auto undo = [inverse = findTransform(input.transform)->inverse](Vector values) {
    for (double& value : values) value = inverse(value);
    return values;
  };
  const Vector median = undo(input.mean);
  return {.median = median,
          .medianSd = undo(input.mean + input.latentSd) - median,
          .medianLower = undo(input.meanLower),
          .medianUpper = undo(input.meanUpper),
          .lower = undo(input.lower),
          .upper = undo(input.upper)};
}

}  // namespace credence
