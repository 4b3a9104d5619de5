#include <gtest/gtest.h>

#include <new>
#include <vector>

#include "core/linear_algebra.hpp"

namespace credence {
namespace {

TEST(Toolchain, EigenIsVectorised) { EXPECT_GE(Eigen::internal::packet_traits<double>::size, 2); }

TEST(Toolchain, ProductsAreRoundedBeforeTheyAreAdded) {
  const volatile double nearOne = 1 + 0x1p-30;
  const double factor = nearOne;
  EXPECT_EQ(factor * factor - (1 + 0x1p-29), 0);
}

#ifdef __EMSCRIPTEN__
TEST(Toolchain, MemoryGrowsPastTwoGigabytesAndThenThrows) {
  constexpr Index length = 200'000'000;
  std::vector<Vector> held;
  EXPECT_THROW(for (int i = 0; i < 3; ++i) held.emplace_back(length), std::bad_alloc);
  EXPECT_EQ(held.size(), 2U);
}
#endif

}  // namespace
}  // namespace credence
