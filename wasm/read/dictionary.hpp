#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace credence::read {

/// Numbers a column's distinct texts in order of appearance; the empty text is 0. All texts share one buffer, since a
/// column of identifiers has millions.
class Dictionary {
 public:
  [[nodiscard]] std::int32_t size() const { return static_cast<std::int32_t>(ends_.size()); }

  std::int32_t codeOf(std::string_view text) {
    if (text.empty()) return 0;
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
    Slot& slot = find(hash, [&](const Slot& other) { return other.hash == hash && textOf(other.code) == text; });
    if (slot.code != 0) return slot.code;
    slot = {.hash = hash, .code = size()};
    characters_ += text;
    ends_.push_back(characters_.size());
    if (2 * ends_.size() > slots_.size()) grow();
    return size() - 1;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::int32_t code = 0;
  };

  [[nodiscard]] std::string_view textOf(std::int32_t code) const {
    return {characters_.data() + ends_[code - 1], characters_.data() + ends_[code]};
  }

  /// The first slot from the hash's own that matches or is free.
  Slot& find(std::uint32_t hash, auto&& matches) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t i = hash & mask;
    while (slots_[i].code != 0 && !matches(slots_[i])) i = (i + 1) & mask;
    return slots_[i];
  }

  void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.code != 0) find(slot.hash, [](const Slot&) { return false; }) = slot;
    }
  }

  std::string characters_;
  std::vector<std::size_t> ends_{0};
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace credence::read
