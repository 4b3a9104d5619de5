#pragma once

#include <array>
#include <cstdint>

namespace credence::read {

/// Kept out of line, so that the scanner's loop stays small.
const char* parseAnyNumber(const char* start, const char* end, char decimal, double& value);

/// Reads the number at `start` and gives its end, or null. A character that is no part of it must come before `end`.
/// Digits that may be an identifier, such as 08791 or more than a double holds, are left for the caller to judge.
inline const char* parseNumber(const char* start, const char* end, char decimal, double& value) {
  static constexpr std::array powersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                          1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  constexpr std::uint64_t largestExactWhole = 1ULL << 53;
  const int signLength = *start == '-' ? 1 : 0;
  const char* at = start + signLength;
  std::uint64_t digits = 0;
  const auto takeDigits = [&] {
    const char* first = at;
    for (; *at >= '0' && *at <= '9'; ++at) digits = (10 * digits) + (*at - '0');
    return static_cast<std::size_t>(at - first);
  };
  const std::size_t whole = takeDigits();
  std::size_t places = 0;
  if (*at == decimal) {
    ++at;
    places = takeDigits();
  } else if (whole > (*start == '0' ? 2 : 15)) {
    // The lengths are compared first, since that one branch is seldom taken.
    if (signLength == 0 && (*start == '0' || whole > 16 || digits > largestExactWhole)) return nullptr;
  }
  if (whole + places == 0) return nullptr;
  // Up to 15 digits and their power of ten are exact doubles, so one division rounds correctly.
  if (whole + places < powersOfTen.size() && *at != 'e' && *at != 'E') {
    value = static_cast<double>(static_cast<std::int64_t>(digits)) / powersOfTen[places] * (1 - (2 * signLength));
    return at;
  }
  return parseAnyNumber(start, end, decimal, value);
}

}  // namespace credence::read
