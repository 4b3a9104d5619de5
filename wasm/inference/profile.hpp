#pragma once

#include <memory>

#include "inference/row_blocks.hpp"
#include "kernels/random.hpp"

namespace credence {

/// The posterior along the line `centre + place × line`, as a distribution of the place. A coarse sweep finds where the
/// mass is, and a fine one its shape.
class Profile final : public Sequence {
 public:
  Profile(const RowTarget& target, Vector centre, Vector line);

  /// Whether the sweeps held all of the mass.
  [[nodiscard]] bool isWhole() const { return logMasses_.size() > 0; }
  /// Returns the log density of the place that it draws.
  double draw(Random& random, double& place) const;

 private:
  Job* after(const Job* finished) override;
  Job* sweep(Index pairs);
  void interpolate(const Vector& heights);

  const RowTarget& target_;
  Vector centre_;
  Vector line_;
  /// The ends of the even cells whose centres are swept, and later of the finer ones that are drawn from.
  double low_ = -16;
  double high_ = 16;
  std::unique_ptr<SweepJob> sweep_;
  bool isFine_ = false;
  Vector logMasses_;
  Vector cumulative_;
};

}  // namespace credence
