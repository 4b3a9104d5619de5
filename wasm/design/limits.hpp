#pragma once

#include <cstddef>

#include "core/linear_algebra.hpp"

namespace credence::limits {

constexpr std::size_t kFormulaBytes = 200'000;
constexpr int kNesting = 50;
constexpr Index kRows = 10'000'000;
constexpr Index kColumns = 2'000;
constexpr Index kCells = 150'000'000;
constexpr std::size_t kResponseLevels = 50;
constexpr Index kDegree = 50;

}  // namespace credence::limits
