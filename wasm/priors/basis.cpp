#include "priors/basis.hpp"

#include <algorithm>
#include <utility>

#include "kernels/products.hpp"

namespace credence {
namespace {

void gatherColumns(const Matrix& x, const std::vector<Index>& columns, const Vector& centre, Index first,
                   Eigen::Ref<Matrix> chunk) {
  preload(x.middleRows(first, chunk.rows()));
  for (Index k = 0; const Index column : columns) {
    if (column == kOnes) {
      chunk.col(k++).setOnes();
    } else {
      chunk.col(k++) = x.col(column).segment(first, chunk.rows()).array() - centre[column];
    }
  }
}

}  // namespace

void Constraints::append(const Constraints& more) {
  const Index count = std::ssize(more.names);
  names.insert(names.end(), more.names.begin(), more.names.end());
  weights.conservativeResize(Eigen::NoChange, std::ssize(names));
  weights.rightCols(count) = more.weights;
  for (const auto member : {&Constraints::constants, &Constraints::tolerances}) {
    (this->*member).conservativeResize(std::ssize(names));
    (this->*member).tail(count) = more.*member;
  }
}

void Basis::observe(DenseBlock& block) const {
  auto& [x, offset] = block;
  const Index rows = x.rows();
  const bool shifted = (shift.array() != 0).any();
  Matrix buffer(std::min(kChunkRows, rows), transform.rows());
  for (Index first = 0; first < rows; first += kChunkRows) {
    auto working = buffer.topRows(std::min(kChunkRows, rows - first));
    gatherColumns(x, columns, centre, first, working);
    multiply(working, transform, x.block(first, 0, working.rows(), working.cols()));
    if (shifted) addProduct(working, shift, offset.segment(first, working.rows()));
  }
  x.conservativeResize(rows, transform.cols());
}

void Basis::observeUnmixed(DenseBlock& block) const {
  for (Index j = 0; j < block.x.cols(); ++j) {
    if (reportedShift[j] != 0) addProduct(block.x.col(j), reportedShift.segment(j, 1), block.offset);
  }
}

std::vector<Index> Basis::brokenConstraints(const Matrix& x) const {
  constexpr double kRounding = 1e-9;
  std::vector<Index> broken(static_cast<std::size_t>(x.rows()), -1);
  if (constraints.names.empty()) return broken;
  const Matrix sizes = constraints.weights.cwiseAbs();
  for (Index first = 0; first < x.rows(); first += kChunkRows) {
    const Matrix centred =
        x.middleRows(first, std::min(kChunkRows, x.rows() - first)).rowwise() - constraints.centre.transpose();
    const Matrix sums = multiply(centred, constraints.weights);
    const Matrix magnitudes = multiply(centred.cwiseAbs(), sizes);
    for (Index rule = sums.cols() - 1; rule >= 0; --rule) {
      for (Index i = 0; i < sums.rows(); ++i) {
        const double allowed = constraints.tolerances[rule] + kRounding * magnitudes(i, rule);
        if (std::abs(sums(i, rule) + constraints.constants[rule]) > allowed) broken[first + i] = rule;
      }
    }
  }
  return broken;
}

}  // namespace credence
