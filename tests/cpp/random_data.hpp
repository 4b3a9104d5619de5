#pragma once

#include "core/linear_algebra.hpp"
#include "kernels/random.hpp"

namespace credence {

inline Matrix normalMatrix(Index rows, Index columns, double seed) {
  Random random(seed, Stream::draws);
  Matrix matrix(rows, columns);
  for (double& value : matrix.reshaped()) value = random.normal();
  return matrix;
}

}  // namespace credence
