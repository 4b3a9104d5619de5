#include "read/scanner.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

#include "read/search.hpp"

namespace credence::read {
namespace {

/// Small enough to stay in cache while the caller copies it out.
constexpr std::size_t cellsPerBlock = 1 << 15;
/// The caller visits every column once for each block, so a wide table needs larger ones.
constexpr std::size_t fewestRowsPerBlock = 64;
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// Hands each cell of a row to `take`. False if the row goes on in text still to come.
bool takeRow(Cursor& cursor, auto&& take) {
  do {
    const auto text = cursor.text();
    if (!text) return false;
    take(*text);
  } while (cursor.nextCell());
  return true;
}

}  // namespace

void TextList::add(std::int32_t owner, std::string_view text) {
  const char* end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    const char* stop = findAny(at, end, '\0');
    characters.append(at, stop - at);
    at = stop == end ? end : stop + 1;
  }
  characters += '\0';
  owners.push_back(owner);
}

TextList splitRows(std::string_view text, char delimiter, bool isWhole, std::int32_t mostRows) {
  TextList cells;
  Cursor cursor(text, {.delimiter = delimiter}, isWhole);
  for (std::int32_t row = 0; row < mostRows && !cursor.atEnd(); ++row) {
    const std::size_t before = cells.owners.size();
    if (takeRow(cursor, [&](std::string_view cell) { cells.add(row, cell); })) continue;
    cells.owners.resize(before);
    break;
  }
  return cells;
}

std::span<char> Scanner::extend(std::size_t length) {
  // The size changes in one step, since resizing clears whatever it adds.
  const std::size_t kept = unread();
  std::memmove(text_.data(), text_.data() + start_, kept);
  start_ = 0;
  text_.resize(kept + length);
  return std::span(text_).last(length);
}

void Scanner::finish() {
  text_ += '\n';
  finished_ = true;
}

const Block& Scanner::scan() {
  const std::size_t width = dictionaries_.size();
  // Odd, because columns that lie a power of two apart compete for the same cache lines.
  block_.stride = std::max(cellsPerBlock / width, fewestRowsPerBlock) | 1;
  block_.rows = 0;
  block_.numbers.resize(block_.stride * width);
  block_.codes.clear();
  block_.newTexts = {};
  block_.passedTexts = {};
  block_.ragged.clear();
  textCells_.clear();

  std::string_view lines = std::string_view(text_).substr(start_);
  // A carriage return at the very end may be half of a line end.
  if (lines.ends_with('\r')) lines.remove_suffix(1);
  lines = lines.substr(0, lines.find_last_of("\r\n") + 1);

  Cursor cursor(lines, plan_.dialect, finished_);
  while (!cursor.atEnd() && static_cast<std::size_t>(block_.rows) < block_.stride) {
    if (!(fileRow_ < plan_.skip ? takeRow(cursor, [](std::string_view) {}) : scanRow(cursor))) break;
    ++fileRow_;
    start_ = cursor.position() - text_.data();
  }
  if (!textCells_.empty()) encodeTexts();
  return block_;
}

bool Scanner::scanRow(Cursor& cursor) {
  const std::size_t width = dictionaries_.size();
  const auto placeOf = [&](std::size_t column) { return (column * block_.stride) + block_.rows; };
  double* numbers = block_.numbers.data();
  const std::size_t earlierTexts = textCells_.size();
  std::size_t cells = 0;
  std::size_t filled = 0;
  do {
    const std::size_t column = cells++;
    if (column < width && plan_.treatments[column] == Treatment::parsed && cursor.number(numbers[placeOf(column)])) {
      filled = cells;
      continue;
    }
    const auto text = cursor.text();
    if (!text) {
      textCells_.resize(earlierTexts);
      return false;
    }
    if (!text->empty()) filled = cells;
    if (column >= width) continue;
    numbers[placeOf(column)] = notANumber;
    if (!text->empty()) textCells_.push_back({.text = *text, .column = column, .place = placeOf(column)});
  } while (cursor.nextCell());

  if (filled == 0) {
    if (!plan_.keepsBlankRows) return true;
    cells = 0;
  }
  if (cells < width || filled > width) {
    for (std::size_t column = cells; column < width; ++column) numbers[placeOf(column)] = notANumber;
    const auto count = static_cast<std::int32_t>(cells < width ? cells : filled);
    block_.ragged.insert(block_.ragged.end(), {block_.rows, fileRow_, count});
  }
  ++block_.rows;
  return true;
}

void Scanner::encodeTexts() {
  block_.codes.resize(block_.numbers.size());
  for (TextCell& cell : textCells_) {
    if (plan_.treatments[cell.column] == Treatment::passed) {
      block_.passedTexts.add(static_cast<std::int32_t>(cell.place), std::exchange(cell.text, {}));
    }
    cell.hash = Dictionary::hashOf(cell.text);
  }
  for (const TextCell& cell : textCells_) dictionaries_[cell.column].prefetch(cell.hash);
  for (const auto& [text, column, place, hash] : textCells_) {
    Dictionary& dictionary = dictionaries_[column];
    const std::int32_t known = dictionary.size();
    block_.codes[place] = dictionary.codeOf(text, hash);
    if (block_.codes[place] == known) block_.newTexts.add(static_cast<std::int32_t>(column), text);
  }
}

}  // namespace credence::read
