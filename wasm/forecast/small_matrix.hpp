#pragma once

#include "kernels/simd.hpp"

/// The filter's inner loops, on square matrices of a few dozen rows. At that size Eigen's general kernels spend more
/// time on dispatch and edges than on arithmetic, so sizes are padded and the loops are written in SIMD pairs.
namespace credence::forecast {

using simd::Pair;

constexpr Index kBlock = 8;

constexpr Index paddedSize(Index size) { return (size + kBlock - 1) / kBlock * kBlock; }

/// Eight numbers, held in four registers.
struct Block {
  Pair a{}, b{}, c{}, d{};

  static Block load(const double* from) {
    return {simd::load(from), simd::load(from + 2), simd::load(from + 4), simd::load(from + 6)};
  }

  void store(double* to) const {
    simd::store(to, a);
    simd::store(to + 2, b);
    simd::store(to + 4, c);
    simd::store(to + 6, d);
  }

  Block operator+(const Block& other) const { return {a + other.a, b + other.b, c + other.c, d + other.d}; }
  Block operator*(const Block& other) const { return {a * other.a, b * other.b, c * other.c, d * other.d}; }
  Block operator*(double factor) const { return {a * factor, b * factor, c * factor, d * factor}; }
};

inline double dot(const double* x, const double* y, Index size) {
  Block sums = Block::load(x) * Block::load(y);
  for (Index i = kBlock; i < size; i += kBlock) sums = sums + Block::load(x + i) * Block::load(y + i);
  return simd::sum((sums.a + sums.b) + (sums.c + sums.d));
}

/// y = x * factor
inline void setScaled(double* y, const double* x, double factor, Index size) {
  for (Index i = 0; i < size; i += kBlock) (Block::load(x + i) * factor).store(y + i);
}

/// y += x * factor
inline void addScaled(double* y, const double* x, double factor, Index size) {
  for (Index i = 0; i < size; i += kBlock) (Block::load(y + i) + Block::load(x + i) * factor).store(y + i);
}

/// y = matrix * x
inline void multiply(double* y, const double* matrix, const double* x, Index size) {
  for (Index i = 0; i < size; i += kBlock) {
    Block sum;
    for (Index j = 0; j < size; ++j) sum = sum + Block::load(matrix + j * size + i) * x[j];
    sum.store(y + i);
  }
}

/// matrix -= x x'
inline void subtractSquare(double* matrix, const double* x, Index size) {
  for (Index i = 0; i < size; i += kBlock) {
    const Block negated = Block::load(x + i) * -1.0;
    for (Index j = 0; j < size; ++j) {
      double* at = matrix + j * size + i;
      (Block::load(at) + negated * x[j]).store(at);
    }
  }
}

/// matrix += x y' + y x'
inline void addCross(double* matrix, const double* x, const double* y, Index size) {
  for (Index i = 0; i < size; i += kBlock) {
    const Block xs = Block::load(x + i);
    const Block ys = Block::load(y + i);
    for (Index j = 0; j < size; ++j) {
      double* at = matrix + j * size + i;
      (Block::load(at) + (xs * y[j] + ys * x[j])).store(at);
    }
  }
}

}  // namespace credence::forecast
