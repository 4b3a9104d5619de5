#include "read/scanner.hpp"

#include <algorithm>
#include <limits>

namespace credence::read {
namespace {

/// Small enough to stay in cache while the caller turns its rows into columns.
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
  const auto start = static_cast<std::ptrdiff_t>(characters.size());
  characters += text;
  characters.erase(std::remove(characters.begin() + start, characters.end(), '\0'), characters.end());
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
  text_.erase(0, start_);
  start_ = 0;
  text_.resize(text_.size() + length);
  return std::span(text_).last(length);
}

void Scanner::finish() {
  text_ += '\n';
  finished_ = true;
}

const Block& Scanner::scan() {
  const std::size_t width = dictionaries_.size();
  const std::size_t mostRows = std::max(cellsPerBlock / width, fewestRowsPerBlock);
  block_.rows = 0;
  block_.numbers.resize(mostRows * width);
  block_.codes.clear();
  block_.newTexts = {};
  block_.ragged.clear();

  std::string_view lines = std::string_view(text_).substr(start_);
  // A carriage return at the very end may be half of a line end.
  if (lines.ends_with('\r')) lines.remove_suffix(1);
  lines = lines.substr(0, lines.find_last_of("\r\n") + 1);

  Cursor cursor(lines, plan_.dialect, finished_);
  while (!cursor.atEnd() && static_cast<std::size_t>(block_.rows) < mostRows) {
    if (!(fileRow_ < plan_.skip ? takeRow(cursor, [](std::string_view) {}) : scanRow(cursor))) break;
    ++fileRow_;
    start_ = cursor.position() - text_.data();
  }
  return block_;
}

bool Scanner::scanRow(Cursor& cursor) {
  const std::size_t width = dictionaries_.size();
  const std::size_t first = block_.rows * width;
  double* numbers = block_.numbers.data() + first;
  std::size_t cells = 0;
  std::size_t filled = 0;
  do {
    const std::size_t column = cells++;
    if (column < width && plan_.keepsText[column] == 0 && cursor.number(numbers[column])) {
      filled = cells;
      continue;
    }
    const auto text = cursor.text();
    if (!text) return false;
    if (!text->empty()) filled = cells;
    if (column < width) storeText(column, first + column, *text);
  } while (cursor.nextCell());

  if (filled == 0) return true;
  if (cells < width || filled > width) {
    std::fill(numbers + std::min(cells, width), numbers + width, notANumber);
    const auto count = static_cast<std::int32_t>(cells < width ? cells : filled);
    block_.ragged.insert(block_.ragged.end(), {block_.rows, fileRow_, count});
  }
  ++block_.rows;
  return true;
}

void Scanner::storeText(std::size_t column, std::size_t cell, std::string_view text) {
  block_.numbers[cell] = notANumber;
  if (text.empty()) return;
  Dictionary& dictionary = dictionaries_[column];
  const std::int32_t known = dictionary.size();
  block_.codes.resize(block_.numbers.size());
  block_.codes[cell] = dictionary.codeOf(text);
  if (block_.codes[cell] == known) block_.newTexts.add(static_cast<std::int32_t>(column), text);
}

}  // namespace credence::read
