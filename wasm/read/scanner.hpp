#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "read/cursor.hpp"
#include "read/dictionary.hpp"

namespace credence::read {

/// Texts that cross to JavaScript as one string, each ended by a NUL, with a number to say where it belongs.
struct TextList {
  std::string characters;
  std::vector<std::int32_t> owners;

  void add(std::int32_t owner, std::string_view text);
};

/// Every cell of the first `mostRows` rows, owned by its row. `text` must end with a line end.
TextList splitRows(std::string_view text, char delimiter, bool isWhole, std::int32_t mostRows);

struct ScanPlan {
  Dialect dialect;
  /// Rows above the data.
  std::int32_t skip = 0;
  /// For each column, whether its numbers are kept as they are written.
  std::vector<std::uint8_t> keepsText;
};

/// Some rows of the table, row by row. Blank rows are left out.
struct Block {
  std::int32_t rows = 0;
  /// NaN for a cell that is not a plain number.
  std::vector<double> numbers;
  /// A text cell's code in its column's dictionary, and 0 for any other. Empty if the block has no text.
  std::vector<std::int32_t> codes;
  /// The texts that this block added to the dictionaries, owned by their columns.
  TextList newTexts;
  /// Three numbers for each row with too few or too many cells: its row in the block and in the file, and its cells.
  std::vector<std::int32_t> ragged;
};

/// Turns delimited UTF-8 text, given piece by piece, into numbers and dictionary codes without a string for each cell.
class Scanner {
 public:
  explicit Scanner(ScanPlan plan) : plan_(std::move(plan)), dictionaries_(plan_.keepsText.size()) {}

  /// Room for the next piece of text, to be filled before the next `scan`.
  std::span<char> extend(std::size_t length);
  /// Says that no more text will come.
  void finish();
  /// The next rows. It has none when more text is needed, or at the end.
  const Block& scan();
  [[nodiscard]] std::size_t unread() const { return text_.size() - start_; }

 private:
  /// False if the row goes on in text still to come.
  bool scanRow(Cursor& cursor);
  void storeText(std::size_t column, std::size_t cell, std::string_view text);

  ScanPlan plan_;
  std::vector<Dictionary> dictionaries_;
  std::string text_;
  std::size_t start_ = 0;
  std::int32_t fileRow_ = 0;
  bool finished_ = false;
  Block block_;
};

}  // namespace credence::read
