#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/linear_algebra.hpp"

namespace credence {

/// The upper-triangular R with RᵀR = `symmetric`, read from its upper triangle; nothing unless it is positive definite.
std::optional<Matrix> cholesky(const Matrix& symmetric);

/// The same, but only if rounding in the symmetric matrix leaves R at least `digits` good digits.
std::optional<Matrix> accurateCholesky(const Matrix& symmetric, int digits);

/// The same, after raising the diagonal by about as little as makes the matrix positive definite.
std::optional<Matrix> ridgedCholesky(Matrix symmetric);

/// The upper-triangular S with SSᵀ = `covariance`, or the identity if there is none.
Matrix upperRoot(const Matrix& covariance);

/// Writes the rows of a tall matrix from `first` on into `chunk`.
using RowReader = std::function<void(Index first, Eigen::Ref<Matrix> chunk)>;

/// The upper-triangular R with RᵀR = AᵀA: by Cholesky, or by QR where forming AᵀA would lose digits.
Matrix triangularFactor(Index rows, Index columns, const RowReader& read);
Matrix triangularFactor(const Matrix& tall);

/// R⁻¹ b, for upper-triangular R.
Matrix solveUpper(const MatrixView& r, Matrix b);
/// (RᵀR)⁻¹ b.
Vector solveFactored(const MatrixView& r, const Vector& b);
Matrix invertUpper(const MatrixView& r);

struct Independence {
  std::vector<Index> kept;
  std::vector<Index> dependent;
  /// The triangular factor of the kept columns.
  Matrix factor;
  /// Each dependent column as a combination of the kept ones.
  Matrix combinations;
};

/// Goes through the columns in order, and keeps each that lies further than its tolerance from those kept before.
Independence findIndependent(Matrix columns, const Vector& tolerances);

/// Rotates the columns until they are orthogonal and returns the rotation V: the SVD, with `columns` becoming US.
/// One-sided Jacobi, because it stays accurate when the columns' scales differ by many orders.
Matrix orthogonalise(Matrix& columns);

}  // namespace credence
