#include "diagnostics/censored_check.hpp"

#include <algorithm>
#include <functional>

#include "diagnostics/kaplan_meier.hpp"
#include "kernels/random.hpp"

namespace credence {
namespace {

/// Censoring on one side. A row that escaped it has a limit somewhere beyond its value, which is drawn from the limits'
/// own Kaplan–Meier estimate, as in Davison and Hinkley's conditional bootstrap.
class Censor {
 public:
  Censor(const Responses& rows, double side)
      : rows_(rows),
        side_(side),
        limits_(kaplanMeier({.y = side * rows.y,
                             .weights = rows.weights,
                             .censoring = (rows.censoring.array() != side).cast<double>()})),
        chances_(limits_.at(side * rows.y)) {}

  void apply(Responses& simulated, Random& random) const {
    const Vector& survival = limits_.survival;
    for (Index row = 0; row < rows_.y.size(); ++row) {
      double limit = side_ * rows_.y[row];
      if (rows_.censoring[row] != side_) {
        const double level = random.uniform() * chances_[row];
        const auto found = std::upper_bound(survival.begin(), survival.end(), level, std::greater<>());
        if (found == survival.end()) continue;
        limit = limits_.times[found - survival.begin()];
      }
      if (side_ * simulated.y[row] <= limit) continue;
      simulated.y[row] = side_ * limit;
      simulated.censoring[row] = side_;
    }
  }

 private:
  const Responses& rows_;
  double side_;
  KaplanMeier limits_;
  Vector chances_;
};

}  // namespace

Vector completeCensored(const Vector& observed, const Vector& censoring, const MatrixView& spare) {
  Vector complete = observed;
  for (Index row = 0; row < complete.size(); ++row) {
    for (Index draw = 0; draw < spare.cols() && censoring[row] != 0; ++draw) {
      if (!(censoring[row] * (spare(row, draw) - observed[row]) > 0)) continue;
      complete[row] = spare(row, draw);
      break;
    }
  }
  return complete;
}

Vector timesOver(const Vector& values) { return Vector::LinSpaced(101, values.minCoeff(), values.maxCoeff()); }

SurvivalCheck checkSurvival(const Responses& rows, const Matrix& simulated) {
  SurvivalCheck check{.times = timesOver(rows.y)};
  check.observed = kaplanMeier(rows).at(check.times);
  check.simulated.resize(check.times.size(), simulated.cols());
  const Censor right(rows, 1);
  const Censor left(rows, -1);
  Random random(0, Stream::observations);
  for (Index draw = 0; draw < simulated.cols(); ++draw) {
    Responses set{.y = simulated.col(draw), .weights = rows.weights, .censoring = Vector::Zero(rows.y.size())};
    right.apply(set, random);
    left.apply(set, random);
    check.simulated.col(draw) = kaplanMeier(set).at(check.times);
  }
  check.band = bandOfShares(check.simulated);
  return check;
}

}  // namespace credence
