#pragma once

#include <array>
#include <numbers>

namespace credence {

struct Node {
  double z;
  double weight;
};

/// A Gauss-Hermite rule for an expectation over a standard normal.
inline constexpr std::array<Node, 5> kFiveNodes{{{-2.8569700138728056, 0.011257411327720689},
                                                 {-1.3556261799742659, 0.22207592200561264},
                                                 {0, 8.0 / 15},
                                                 {1.3556261799742659, 0.22207592200561264},
                                                 {2.8569700138728056, 0.011257411327720689}}};

}  // namespace credence
