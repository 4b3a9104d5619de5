#pragma once

#include "families/distribution.hpp"

/// Extra zeros. Each of these takes a distribution's table of jets, and leaves one with a last variable added: the log
/// odds of such a zero.
namespace credence {

struct ZeroCases {
  Lane y;
  Lane logOdds;
  /// Of the distribution's jets.
  Index variables;
  Order order;
};

/// A zero is either an extra one or the distribution's own.
void inflateZeros(const ZeroCases& cases, Matrix& jets);

/// Every zero is an extra one. `atZero` has the jets of the distribution's own mass there, or nothing if it has none.
void addHurdle(const ZeroCases& cases, const Matrix& atZero, Matrix& jets);

/// The log probability that a distribution of counts gives to zero.
Matrix jetsOfZero(const Distribution& distribution, Batch batch, Order order);

}  // namespace credence
