#pragma once

#include <cmath>

namespace credence {

/// Where an increasing function crosses zero, to within `tolerance`, searched outwards from `guess` in doubling steps.
double findCrossing(auto&& increasing, double guess, double step, double tolerance) {
  constexpr int kMostSteps = 200;
  double near = guess;
  double atNear = increasing(near);
  step = atNear < 0 ? step : -step;
  double far = near + step;
  double atFar = increasing(far);
  for (int i = 0; i < kMostSteps && atNear * atFar > 0; ++i) {
    near = far;
    atNear = atFar;
    step *= 2;
    far += step;
    atFar = increasing(far);
  }
  // False position, with the Illinois rule against an end that never moves.
  for (int i = 0; i < kMostSteps && atFar != 0 && atFar != atNear && std::abs(far - near) > tolerance; ++i) {
    const double next = far - atFar * (far - near) / (atFar - atNear);
    const double atNext = increasing(next);
    if (atNext * atFar < 0) {
      near = far;
      atNear = atFar;
    } else {
      atNear /= 2;
    }
    far = next;
    atFar = atNext;
  }
  return far;
}

}  // namespace credence
