#include "design/transforms.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace credence {
namespace {

using std::numbers::ln10;
using std::numbers::ln2;

constexpr auto kTransforms = std::to_array<Transform>({
    {"log", [](double z) { return std::exp(z); }, [](double z) { return -z; }},
    {"log1p", [](double z) { return std::expm1(z); }, [](double z) { return -z; }},
    {"log2", [](double z) { return std::exp(z * ln2); }, [](double z) { return -z * ln2 - std::log(ln2); }},
    {"log10", [](double z) { return std::exp(z * ln10); }, [](double z) { return -z * ln10 - std::log(ln10); }},
    {"sqrt", [](double z) { return z < 0 ? 0 : z * z; }, [](double z) { return -std::log(2 * z); }},
});

}  // namespace

const Transform* findTransform(std::string_view name) {
  const auto found = std::ranges::find(kTransforms, name, &Transform::name);
  return found == kTransforms.end() ? nullptr : &*found;
}

}  // namespace credence
