#include "priors/geometry.hpp"

#include <cmath>
#include <limits>

namespace credence {

Geometry::Geometry(const Moments& moments, const Coding& coding)
    : means_(Vector::Zero(std::ssize(coding.columnNames))),
      deviations_(Matrix::Zero(moments.deviations.rows(), means_.size())),
      tolerances_(means_.size()) {
  means_.tail(moments.means.size()) = moments.means;
  deviations_.rightCols(moments.means.size()) = moments.deviations;
  for (Index j = 0; const std::string& term : coding.columnTerms) {
    // A file's columns are often rounded to ten digits, but products and powers are worked out here in full.
    tolerances_[j++] = term.find_first_of(":^") != std::string::npos || term.starts_with("poly(") ? 1e-11 : 1e-8;
  }
}

double Geometry::spread(Index column, bool centred) const {
  return std::hypot(centred ? 0 : means_[column], deviations_.col(column).norm());
}

double Geometry::resolution(Index column) const {
  return 2 * std::numeric_limits<double>::epsilon() * std::abs(means_[column]);
}

Matrix Geometry::root(const std::vector<Index>& columns, bool centred) const {
  Matrix result = Matrix::Zero(1 + deviations_.rows(), std::ssize(columns));
  for (Index k = 0; const Index column : columns) {
    if (column == kOnes) {
      result(0, k++) = 1;
    } else {
      result.col(k++) << (centred ? 0 : means_[column]), deviations_.col(column);
    }
  }
  return result;
}

Independence Geometry::independence(const std::vector<Index>& columns, bool centred) const {
  const Matrix shortened = root(columns, centred);
  Vector tolerances = shortened.colwise().norm();
  for (Index k = 0; k < tolerances.size(); ++k) {
    const Index j = columns[k];
    tolerances[k] = j == kOnes ? 0 : tolerances_[j] * tolerances[k] + resolution(j);
  }
  Independence found = findIndependent(shortened, tolerances);
  for (Index& position : found.kept) position = columns[position];
  for (Index& position : found.dependent) position = columns[position];
  return found;
}

}  // namespace credence
