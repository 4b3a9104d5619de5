#include "read/scanner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace credence::read {
namespace {

/// Every cell of `text`, given to a scanner in pieces of one size: a number's digits, or a text in brackets.
std::string scanned(std::string_view text, Dialect dialect, std::size_t pieceSize) {
  constexpr std::size_t width = 2;
  Scanner scanner({.dialect = dialect, .skip = 1, .keepsText = std::vector<std::uint8_t>(width)});
  std::vector<std::vector<std::string>> texts(width, {""});
  std::string cells;
  const auto drain = [&] {
    const Block& block = scanner.scan();
    const char* characters = block.newTexts.characters.c_str();
    for (const std::int32_t column : block.newTexts.owners)
      characters += texts[column].emplace_back(characters).size() + 1;
    for (std::size_t i = 0; i < block.rows * width; ++i) {
      const std::string& cell = texts[i % width].at(block.codes.empty() ? 0 : block.codes[i]);
      cells += std::isnan(block.numbers[i]) ? "[" + cell + "]" : std::to_string(block.numbers[i]) + " ";
    }
  };
  for (std::size_t at = 0; at < text.size(); at += pieceSize) {
    const std::string_view piece = text.substr(at, pieceSize);
    std::ranges::copy(piece, scanner.extend(piece.size()).begin());
    drain();
  }
  scanner.finish();
  drain();
  return cells;
}

TEST(Scanner, TellsNumbersFromText) {
  EXPECT_EQ(scanned("a,b\r\n 1.5 ,\"2\"\n\n1.5x,\"say \"\"so\"\"\"\r-3", {}, 100),
            "1.500000 2.000000 [1.5x][say \"so\"]-3.000000 []");
}

TEST(Scanner, KeepsASeparatingCommaOutOfNumbers) {
  EXPECT_EQ(scanned("a,b\n1,2\n\"1,5\",3", {.delimiter = ',', .decimal = ','}, 100),
            "1.000000 2.000000 1.500000 3.000000 ");
}

TEST(Scanner, GivesTheSameCellsWhereverThePiecesAreCut) {
  constexpr std::string_view alphabet{"12.-e\"\", \t\r\nx\0", 14};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text(random() % 40, ' ');
    for (char& c : text) c = alphabet[random() % alphabet.size()];
    const Dialect dialect{.delimiter = ", \t"[trial % 3]};
    ASSERT_EQ(scanned(text, dialect, 1 + (trial % 4)), scanned(text, dialect, 100)) << text;
  }
}

TEST(Dictionary, KeepsCodesAsItGrows) {
  Dictionary dictionary;
  for (int pass = 0; pass < 2; ++pass) {
    for (int i = 1; i <= 1000; ++i) ASSERT_EQ(dictionary.codeOf(std::to_string(i)), i);
  }
  EXPECT_EQ(dictionary.codeOf(""), 0);
}

}  // namespace
}  // namespace credence::read
