#include "read/cursor.hpp"

#include <algorithm>
#include <cstddef>

namespace credence::read {
namespace {

constexpr std::ptrdiff_t longestQuotedCell = 1 << 20;

/// The first quote that is not doubled, or `end`.
const char* findClosingQuote(const char* from, const char* end) {
  for (; from < end; ++from) {
    if (*from != '"') continue;
    if (from[1] != '"') return from;
    ++from;
  }
  return end;
}

}  // namespace

std::optional<std::string_view> Cursor::text() {
  at_ = afterPadding(at_);
  if (*at_ != '"') return plainText();

  const char* limit = at_ + std::min(end_ - at_, longestQuotedCell);
  const char* closing = findClosingQuote(at_ + 1, limit);
  if (closing == end_ && !isWhole_) return std::nullopt;
  // A quote that someone typed, and that nothing closes properly, must not swallow the rows below it.
  if (closing == limit) return plainText();
  const bool closesCell = endsCell(closing[1]) || endsCell(*afterPadding(closing + 1));
  if (!closesCell && std::any_of(at_, closing, isLineEnd)) return plainText();
  return quotedText(closing);
}

std::string_view Cursor::plainText() {
  const char* start = at_;
  const char* stop = start;
  while (!endsCell(*stop)) ++stop;
  at_ = afterPadding(stop);
  while (stop > start && isBlank(stop[-1])) --stop;
  return {start, stop};
}

std::string_view Cursor::quotedText(const char* closingQuote) {
  const std::string_view inside(at_ + 1, closingQuote);
  at_ = closingQuote + 1;
  const char* restStart = at_;
  while (!endsCell(*at_)) ++at_;
  const std::string_view rest(restStart, at_);
  at_ = afterPadding(at_);
  if (rest.empty() && std::ranges::count(inside, '"') == 0) return inside;

  unescaped_.clear();
  for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2 : 1) unescaped_ += inside[i];
  return unescaped_ += rest;
}

}  // namespace credence::read
