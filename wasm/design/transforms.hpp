#pragma once

#include <string_view>

namespace credence {

/// A rising function of the response, whose model is also a model of the response itself.
struct Transform {
  std::string_view name;
  double (*inverse)(double transformed);
  /// The log of the function's slope, where it has this value.
  double (*logSlope)(double transformed);
};

/// Null if there is none.
const Transform* findTransform(std::string_view name);

}  // namespace credence
