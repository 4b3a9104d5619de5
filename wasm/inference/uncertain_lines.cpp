#include "inference/uncertain_lines.hpp"

#include <algorithm>

#include "kernels/products.hpp"

namespace credence {
namespace {

/// Over a smaller range of η, any family's log likelihood is nearly a parabola.
constexpr double kLargeVariance = 0.6;
/// That of a level with six events. Its tail is only a little too long, but there can be many such levels.
constexpr double kNotableVariance = 0.15;
/// Of its rows' variance, for a line to be separate.
constexpr double kOwnShare = 0.85;
constexpr std::size_t kMostLines = 100;
/// With this many that share rows, fitting each alone does harm.
constexpr Index kTooManyEntangled = 16;

/// The loadings of the rows whose η is most uncertain, a column for each.
Matrix uncertainRows(const RowTarget& target, const Matrix& spread) {
  constexpr std::size_t kMostNumbers = 4'000'000;
  std::vector<double> found;
  for (Index first = 0; first < target.rows() && found.size() < kMostNumbers; first += kChunkRows) {
    const Matrix loadings = target.loadings(spread, {first, std::min(kChunkRows, target.rows() - first)});
    const Vector variances = rowSquares(loadings);
    for (Index i = 0; i < loadings.rows(); ++i) {
      for (Index j = 0; variances[i] > kNotableVariance && j < loadings.cols(); ++j) found.push_back(loadings(i, j));
    }
  }
  return Eigen::Map<Matrix>(found.data(), spread.cols(), std::ssize(found) / spread.cols());
}

}  // namespace

std::vector<UncertainLine> findUncertainLines(const RowTarget& target, const Matrix& spread) {
  Matrix rows = uncertainRows(target, spread).transpose();
  const Vector variances = rowSquares(rows);
  std::vector<UncertainLine> lines;
  Index entangled = 0;
  while (rows.rows() > 0 && lines.size() < kMostLines && entangled < kTooManyEntangled) {
    Index widest = 0;
    const double variance = rowSquares(rows).maxCoeff(&widest);
    if (!(variance > kNotableVariance)) break;
    Vector line = rows.row(widest).normalized();
    // Towards what such rows have in common, such as their level, and away from the one row's other columns.
    for (int step = 0; step < 3; ++step) {
      Vector shared = Vector::Zero(line.size());
      addTransposedProduct(rows, multiply(rows, line).col(0), shared);
      line = shared.normalized();
    }
    const Vector along = multiply(rows, line);
    rows -= multiplyTransposed(along, line);
    const Vector squares = along.cwiseAbs2();
    const bool isSeparate = squares.dot(squares.cwiseQuotient(variances)) > kOwnShare * squares.sum();
    if (!isSeparate && variance < kLargeVariance) break;
    lines.push_back({line, isSeparate});
    entangled += isSeparate ? 0 : 1;
  }
  if (entangled == kTooManyEntangled) std::erase_if(lines, [](const UncertainLine& line) { return !line.isSeparate; });
  return lines;
}

}  // namespace credence
