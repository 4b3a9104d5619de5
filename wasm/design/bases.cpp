#include "design/bases.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace credence {

Matrix powers(const Vector& x, Index degree) {
  Matrix basis(x.size(), degree);
  basis.col(0) = x;
  if (degree > 1) basis.col(1) = x.cwiseAbs2();
  // Repeated products would round once for each degree, which an ill-conditioned basis cannot afford.
  for (Index k = 2; k < degree; ++k) {
    for (Index row = 0; row < x.size(); ++row) basis(row, k) = std::pow(x[row], static_cast<double>(k + 1));
  }
  return basis;
}

Vector learnRecurrence(const Vector& x, Index degree) {
  Vector recurrence(2 + (2 * degree));
  recurrence[0] = x.mean();
  recurrence[1] = 1 / std::sqrt(static_cast<double>(x.size()));
  const Vector centred = x.array() - recurrence[0];
  Vector previous = Vector::Zero(x.size());
  Vector current = Vector::Constant(x.size(), recurrence[1]);
  double norm = 0;
  for (Index k = 1; k <= degree; ++k) {
    const double shift = centred.dot(current.cwiseAbs2());
    previous = (centred.array() - shift) * current.array() - norm * previous.array();
    norm = previous.norm();
    previous /= norm;
    previous.swap(current);
    recurrence[2 * k] = shift;
    recurrence[(2 * k) + 1] = norm;
  }
  return recurrence;
}

Matrix orthogonalPolynomials(const Vector& x, const Vector& recurrence) {
  Matrix basis(x.size(), (recurrence.size() / 2) - 1);
  for (Index row = 0; row < x.size(); ++row) {
    double previous = 0;
    double current = recurrence[1];
    for (Index k = 1; k <= basis.cols(); ++k) {
      const double next =
          ((x[row] - recurrence[0] - recurrence[2 * k]) * current) - (recurrence[(2 * k) - 1] * previous);
      previous = std::exchange(current, next / recurrence[(2 * k) + 1]);
      basis(row, k - 1) = current;
    }
  }
  return basis;
}

Matrix fourierBasis(const Vector& x, double period, Index harmonics) {
  Matrix basis(x.size(), 2 * harmonics);
  for (Index k = 0; k < harmonics; ++k) {
    for (Index row = 0; row < x.size(); ++row) {
      const double turns = std::remainder(static_cast<double>(k + 1) * std::fmod(x[row], period), period) / period;
      const double angle = 2 * std::numbers::pi * turns;
      // Exact zeros, so that sin(πx) at whole x is seen as a constant column and not fitted as rounding noise.
      basis(row, k) = std::abs(turns) == 0.5 ? 0 : std::sin(angle);
      basis(row, harmonics + k) = std::abs(turns) == 0.25 ? 0 : std::cos(angle);
    }
  }
  return basis;
}

}  // namespace credence
