#pragma once

#include <vector>

#include "design/recipe.hpp"
#include "kernels/factor.hpp"
#include "priors/basis.hpp"
#include "priors/moments.hpp"

namespace credence {

/// The lengths of a design's columns and the angles between them: in the data, or in a balanced experiment.
class Geometry {
 public:
  /// The moments are of every column but the intercept.
  Geometry(const Moments& moments, const Coding& coding);

  /// Zero for the intercept.
  [[nodiscard]] const Vector& means() const { return means_; }
  /// The root mean square about the mean or about zero.
  [[nodiscard]] double spread(Index column, bool centred) const;
  [[nodiscard]] bool isConstant(Index column) const { return spread(column, true) <= resolution(column); }
  /// A square root of the columns' second moments, about their means or about zero. kOnes may be among them.
  [[nodiscard]] Matrix root(const std::vector<Index>& columns, bool centred) const;
  /// `findIndependent`, with design columns in place of positions.
  [[nodiscard]] Independence independence(const std::vector<Index>& columns, bool centred) const;
  /// How much of a column's value can be rounding error.
  [[nodiscard]] double resolution(Index column) const;

 private:
  Vector means_;
  Matrix deviations_;
  /// For each column, the share of its length by which it must differ from the others to be independent of them.
  Vector tolerances_;
};

}  // namespace credence
