#pragma once

#include <algorithm>
#include <type_traits>
#include <vector>

#include "core/linear_algebra.hpp"

/// A block's result is one Vector, so work that stops midway sends its state as one.
/// A struct takes part by listing its members in `void members(auto& each)`.
namespace credence {

class Packer {
 public:
  void operator()(auto&... values) { (add(values), ...); }
  [[nodiscard]] Vector packed() const { return Eigen::Map<const Vector>(numbers_.data(), std::ssize(numbers_)); }

 private:
  template <class T>
  void add(T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      numbers_.push_back(static_cast<double>(value));
    } else if constexpr (requires { value.members(*this); }) {
      value.members(*this);
    } else if constexpr (requires { value.cols(); }) {
      numbers_.insert(numbers_.end(), {static_cast<double>(value.rows()), static_cast<double>(value.cols())});
      numbers_.insert(numbers_.end(), value.data(), value.data() + value.size());
    } else {
      numbers_.push_back(static_cast<double>(value.size()));
      for (auto& item : value) add(item);
    }
  }

  std::vector<double> numbers_;
};

class Unpacker {
 public:
  explicit Unpacker(const Vector& packed) : next_(packed.data()) {}

  void operator()(auto&... values) { (take(values), ...); }

 private:
  template <class T>
  void take(T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      value = static_cast<T>(*next_++);
    } else if constexpr (requires { value.members(*this); }) {
      value.members(*this);
    } else if constexpr (requires { value.cols(); }) {
      value.resize(static_cast<Index>(next_[0]), static_cast<Index>(next_[1]));
      std::copy_n(next_ + 2, value.size(), value.data());
      next_ += 2 + value.size();
    } else {
      value.resize(static_cast<std::size_t>(*next_++));
      for (auto& item : value) take(item);
    }
  }

  const double* next_;
};

Vector pack(auto&... values) {
  Packer packer;
  packer(values...);
  return packer.packed();
}

void unpack(const Vector& packed, auto&... values) { Unpacker{packed}(values...); }

}  // namespace credence
