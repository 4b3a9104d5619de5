#pragma once

#include "core/linear_algebra.hpp"

namespace credence {

/// x, x², … up to the degree.
Matrix powers(const Vector& x, Index degree);

/// The three-term recurrence of the polynomials that are orthonormal over `x`: the mean of x, the constant
/// polynomial, then a shift and a norm for each degree.
Vector learnRecurrence(const Vector& x, Index degree);

/// Those polynomials at any points, without the constant one.
Matrix orthogonalPolynomials(const Vector& x, const Vector& recurrence);

/// sin(2πkx / period) for k = 1, …, harmonics, then the cosines.
Matrix fourierBasis(const Vector& x, double period, Index harmonics);

}  // namespace credence
