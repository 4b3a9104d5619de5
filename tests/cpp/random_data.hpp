#pragma once

#include <string>

#include "kernels/random.hpp"
#include "models/model.hpp"

namespace credence {

inline Matrix normalMatrix(Index rows, Index columns, double seed) {
  Random random(seed, Stream::draws);
  Matrix matrix(rows, columns);
  for (double& value : matrix.reshaped()) value = random.normal();
  return matrix;
}

/// Rows simulated from a family, with an offset and, where the family has one, a free scale.
inline Model simulatedModel(const std::string& familyName, Index rows, Index coefficients) {
  const Family& family = familyNamed(familyName);
  Observations data{.z = normalMatrix(rows, coefficients, 1),
                    .y = Vector(rows),
                    .trials = Vector::Constant(rows, familyName == "binomial" ? 7 : 1),
                    .offset = 0.3 * normalMatrix(rows, 1, 2)};
  const Vector means = family.means(data.offset + 0.4 * data.z.rowwise().sum());
  Random random(3, Stream::observations);
  for (Index i = 0; i < rows; ++i) data.y[i] = family.simulate(means[i], data.trials[i], -0.4, random);
  return {family, data, {.mean = family.scaleName().empty() ? 0 : 1.5}};
}

}  // namespace credence
