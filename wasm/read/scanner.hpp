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

/// What becomes of a column's cells.
enum class Treatment : std::uint8_t {
  /// Plain numbers are read, and other cells get a code.
  parsed,
  /// Every cell gets a code, so numbers stay as they are written.
  coded,
  /// Every cell goes to the caller, for a column whose texts seldom repeat and need not be kept.
  passed,
};

struct ScanPlan {
  Dialect dialect;
  /// Rows above the data.
  std::int32_t skip = 0;
  /// One for each column.
  std::vector<Treatment> treatments;
  bool keepsBlankRows = false;
};

/// Some rows of the table, column by column.
struct Block {
  std::int32_t rows = 0;
  /// The distance from a cell to the next one of its row.
  std::size_t stride = 0;
  /// NaN for a cell that is not a plain number.
  std::vector<double> numbers;
  /// A cell's code in its column's dictionary, or else 0. Empty if the block has no text.
  std::vector<std::int32_t> codes;
  /// The texts that this block added to the dictionaries, owned by their columns.
  TextList newTexts;
  /// The filled cells of the passed columns, owned by their places in `numbers`.
  TextList passedTexts;
  /// Three numbers for each row with too few or too many cells: its row in the block and in the file, and its cells.
  /// A blank row that is kept has no cells.
  std::vector<std::int32_t> ragged;
};

/// Turns delimited UTF-8 text, given piece by piece, into numbers and dictionary codes without a string for each cell.
class Scanner {
 public:
  explicit Scanner(ScanPlan plan) : plan_(std::move(plan)), dictionaries_(plan_.treatments.size()) {}

  /// Room for the next piece of text, to be filled before the next `scan`.
  std::span<char> extend(std::size_t length);
  /// Says that no more text will come.
  void finish();
  /// The next rows. It has none when more text is needed, or at the end.
  const Block& scan();
  [[nodiscard]] std::size_t unread() const { return text_.size() - start_; }

 private:
  struct TextCell {
    std::string_view text;
    std::size_t column;
    std::size_t place;
    std::uint32_t hash;
  };

  /// False if the row goes on in text still to come.
  bool scanRow(Cursor& cursor);
  /// Looks up a whole block's texts at once, so that the cache misses of a large dictionary overlap.
  void encodeTexts();

  ScanPlan plan_;
  std::vector<Dictionary> dictionaries_;
  std::string text_;
  std::size_t start_ = 0;
  std::int32_t fileRow_ = 0;
  bool finished_ = false;
  Block block_;
  std::vector<TextCell> textCells_;
};

}  // namespace credence::read
