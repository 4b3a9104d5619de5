#pragma once

#include <array>
#include <type_traits>

#include "kernels/simd.hpp"

/// Forward differentiation, two points at a time. A formula written once as a template gives values on a Pair, and
/// derivatives too on a Jet.
namespace credence::simd {

/// Where the second derivative by variables i ≤ j is kept.
constexpr Index pairPlace(Index i, Index j) { return j * (j + 1) / 2 + i; }

/// A value with its first, and perhaps second, derivatives by a few variables.
template <int kVariables, int kOrder>
struct Jet {
  Pair value{};
  std::array<Pair, kVariables> first{};
  std::array<Pair, kOrder == 2 ? pairPlace(0, kVariables) : 0> second{};

  [[gnu::always_inline]] static void forEachSecond(auto&& body) {
#pragma clang loop unroll(full)
    for (Index j = 0; j < (kOrder == 2 ? kVariables : 0); ++j) {
#pragma clang loop unroll(full)
      for (Index i = 0; i <= j; ++i) body(pairPlace(i, j), i, j);
    }
  }

  [[gnu::always_inline]] friend Jet operator+(Jet a, const Jet& b) {
    a.value += b.value;
    for (Index i = 0; i < kVariables; ++i) a.first[i] += b.first[i];
    forEachSecond([&](Index k, Index, Index) { a.second[k] += b.second[k]; });
    return a;
  }

  [[gnu::always_inline]] friend Jet operator*(Pair factor, Jet a) {
    a.value *= factor;
    for (Pair& derivative : a.first) derivative *= factor;
    for (Pair& derivative : a.second) derivative *= factor;
    return a;
  }

  [[gnu::always_inline]] friend Jet operator*(const Jet& a, const Jet& b) {
    Jet product = a.value * b + b.value * a;
    product.value = a.value * b.value;
    forEachSecond(
        [&](Index k, Index i, Index j) { product.second[k] += a.first[i] * b.first[j] + a.first[j] * b.first[i]; });
    return product;
  }

  [[gnu::always_inline]] friend Jet operator+(Jet a, Pair b) {
    a.value += b;
    return a;
  }

  [[gnu::always_inline]] friend Jet operator*(double a, const Jet& b) { return splat(a) * b; }
  [[gnu::always_inline]] friend Jet operator+(const Jet& a, double b) { return a + splat(b); }
  [[gnu::always_inline]] friend Jet operator-(const Jet& a) { return -1.0 * a; }
  [[gnu::always_inline]] friend Jet operator-(const Jet& a, const Jet& b) { return a + -b; }
  [[gnu::always_inline]] friend Jet operator-(const Jet& a, Pair b) { return a + -b; }
  [[gnu::always_inline]] friend Jet operator-(Pair a, const Jet& b) { return -b + a; }
  [[gnu::always_inline]] friend Jet operator-(const Jet& a, double b) { return a + -b; }
};

template <class T>
[[gnu::always_inline]] inline T variable(Pair value, [[maybe_unused]] Index which) {
  T result{value};
  if constexpr (!std::is_same_v<T, Pair>) result.first[which] = splat(1);
  return result;
}

inline Pair valueOf(Pair x) { return x; }
template <int kVariables, int kOrder>
Pair valueOf(const Jet<kVariables, kOrder>& x) {
  return x.value;
}

/// f(x), given f and its two derivatives at x's value.
inline Pair chain(Pair /*x*/, Pair value, Pair /*first*/, Pair /*second*/) { return value; }
template <int kVariables, int kOrder>
[[gnu::always_inline]] inline auto chain(const Jet<kVariables, kOrder>& x, Pair value, Pair first, Pair second) {
  Jet<kVariables, kOrder> result = first * x;
  result.value = value;
  x.forEachSecond([&](Index k, Index i, Index j) { result.second[k] += second * x.first[i] * x.first[j]; });
  return result;
}

template <int kVariables, int kOrder>
[[gnu::always_inline]] inline auto exp(const Jet<kVariables, kOrder>& x) {
  const Pair value = exp(x.value);
  return chain(x, value, value, value);
}

template <int kVariables, int kOrder>
[[gnu::always_inline]] inline auto log1p(const Jet<kVariables, kOrder>& x) {
  const Pair inverse = 1 / (1 + x.value);
  return chain(x, log1p(x.value), inverse, -inverse * inverse);
}

template <class T>
[[gnu::always_inline]] inline T reciprocal(const T& x) {
  const Pair inverse = 1 / valueOf(x);
  return chain(x, inverse, -inverse * inverse, 2 * inverse * inverse * inverse);
}

/// `function(a, b, lane)` has no derivatives of its own, so it gets them from central differences.
template <class T>
T differenced(auto&& function, const T& a, const T& b) {
  constexpr double kStep = 1e-3;
  const auto at = [&](double da, double db) {
    const Pair x = valueOf(a) + da * kStep;
    const Pair y = valueOf(b) + db * kStep;
    return Pair{function(x[0], y[0], 0), function(x[1], y[1], 1)};
  };
  const Pair centre = at(0, 0);
  if constexpr (std::is_same_v<T, Pair>) {
    return centre;
  } else {
    const auto along = [&](const T& x, Pair above, Pair below) {
      return chain(x, Pair{}, (above - below) / (2 * kStep), (above + below - 2 * centre) / (kStep * kStep));
    };
    const std::array sides{at(1, 0), at(-1, 0), at(0, 1), at(0, -1)};
    T result = along(a, sides[0], sides[1]) + along(b, sides[2], sides[3]) + centre;
    if (result.second.empty()) return result;
    const Pair mixed = at(1, 1) + at(-1, -1) + 2 * centre - (sides[0] + sides[1] + sides[2] + sides[3]);
    return result + mixed / (2 * kStep * kStep) * ((a - valueOf(a)) * (b - valueOf(b)));
  }
}

}  // namespace credence::simd
