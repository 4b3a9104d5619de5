#pragma once

#include <utility>
#include <vector>

#include "forecast/filter.hpp"

namespace credence::forecast {

/// The log density of the readings as a function of the log scales.
class Likelihood {
 public:
  Likelihood(const Timeline& timeline, const Vector& values) : timeline_(&timeline), values_(&values) {}

  [[nodiscard]] double at(const Vector& logScales) const;
  /// The gradient comes from one pass of the smoother, whatever the number of scales.
  double at(const Vector& logScales, Vector& gradient);

 private:
  const Timeline* timeline_;
  const Vector* values_;
  Trace trace_;
};

/// The best estimate of something that the model does not expect, and that estimate in its own sds.
struct Surprise {
  double size = 0;
  double z = 0;
};

/// For each reading, given all the others (de Jong and Penzer 1998).
struct Surprises {
  /// An error in that reading alone.
  std::vector<Surprise> outlier;
  /// A jump in the level just before it.
  std::vector<Surprise> shift;
  /// How much of the last error but one the model carries over to the last reading.
  double lastingShare = 0;
};

Surprises surprisesOf(const Timeline& timeline, const Dynamics& dynamics, const Vector& values);

/// The mean of the state at each reading, given all the readings. They come in pieces, and it takes three passes:
/// `read` each piece, `goBack` over them from the last, then `goForward` from the first.
class Smoother {
 public:
  explicit Smoother(Vector logScales) : logScales_(std::move(logScales)) {}

  void read(Timeline timeline, const Vector& values);
  void goBack(Index piece);
  /// A column for each reading of the piece.
  Matrix goForward(Index piece);
  /// Each reading's error when forecast from those before it, in sds.
  [[nodiscard]] Vector errors(Index piece) const;
  [[nodiscard]] const Timeline& timeline(Index piece) const { return pieces_[piece].timeline; }

 private:
  struct Piece {
    Timeline timeline;
    Dynamics dynamics;
    /// Each column of its gains is replaced by r, and then by the answer.
    Trace trace;
  };

  Vector logScales_;
  std::vector<Piece> pieces_;
  Filter filter_;
  Vector r_;
  Vector state_;
};

}  // namespace credence::forecast
