#include "read/scanner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "read/number.hpp"
#include "read/search.hpp"

namespace credence::read {
namespace {

/// Every cell of `text`, given to a scanner in pieces of one size: a number's digits, or a text in brackets.
std::string scanned(std::string_view text, Dialect dialect, std::size_t pieceSize) {
  constexpr std::size_t width = 2;
  Scanner scanner({.dialect = dialect, .skip = 1, .treatments = std::vector<Treatment>(width)});
  std::vector<std::vector<std::string>> texts(width, {""});
  std::string cells;
  const auto drain = [&] {
    const Block& block = scanner.scan();
    const char* characters = block.newTexts.characters.c_str();
    for (const std::int32_t column : block.newTexts.owners)
      characters += texts[column].emplace_back(characters).size() + 1;
    for (std::size_t i = 0; i < block.rows * width; ++i) {
      const std::size_t place = ((i % width) * block.stride) + (i / width);
      const std::string& cell = texts[i % width].at(block.codes.empty() ? 0 : block.codes[place]);
      cells += std::isnan(block.numbers[place]) ? "[" + cell + "]" : std::to_string(block.numbers[place]) + " ";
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

TEST(Scanner, LeavesDigitsThatANumberWouldChangeAsText) {
  EXPECT_EQ(scanned("a,b\n08791,07\n9007199254740993,9007199254740992\n007.5,-007", {}, 100),
            "[08791]7.000000 [9007199254740993]9007199254740992.000000 7.500000 -7.000000 ");
}

TEST(Scanner, KeepsBlankRowsWhenAsked) {
  Scanner scanner({.treatments = std::vector<Treatment>(2), .keepsBlankRows = true});
  constexpr std::string_view text = "1,2\n\n,\n3,4\n";
  std::ranges::copy(text, scanner.extend(text.size()).begin());
  const Block& block = scanner.scan();
  EXPECT_EQ(block.rows, 4);
  EXPECT_EQ(block.ragged, (std::vector<std::int32_t>{1, 1, 0, 2, 2, 0}));
  EXPECT_TRUE(std::isnan(block.numbers[block.stride + 1]));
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

TEST(Scanner, PassesOnEveryCellOfWholeRowsWhenAsked) {
  Scanner scanner({.treatments = {Treatment::passed, Treatment::coded}});
  constexpr std::string_view text = "7,7\n,7\n7,a\n8,\"open\n";
  std::ranges::copy(text, scanner.extend(text.size()).begin());
  const Block& block = scanner.scan();
  EXPECT_EQ(block.passedTexts.characters, (std::string{'7', '\0', '7', '\0'}));
  EXPECT_EQ(block.passedTexts.owners, (std::vector<std::int32_t>{0, 2}));
  EXPECT_EQ(block.newTexts.characters, (std::string{'7', '\0', 'a', '\0'}));
}

TEST(Number, HasTheSameBitsAndEndOnTheShortPath) {
  constexpr std::string_view alphabet = "00112233445566778899999.-e";
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int trial = 0; trial < 100'000; ++trial) {
    std::string text(random() % 20, ' ');
    for (char& c : text) c = alphabet[random() % alphabet.size()];
    text += '\n';
    const char* end = text.data() + text.size();
    double quick = 0;
    double general = 0;
    const char* stop = parseNumber(text.data(), end, '.', quick);
    const std::size_t whole = text.find_first_not_of("0123456789");
    const bool mayBeIdentifier = text[whole] != '.' && (whole > 15 || (whole > 2 && text[0] == '0'));
    if (stop == nullptr && mayBeIdentifier) continue;
    ASSERT_EQ(stop, parseAnyNumber(text.data(), end, '.', general)) << text;
    ASSERT_EQ(std::bit_cast<std::uint64_t>(quick), std::bit_cast<std::uint64_t>(general)) << text;
  }
}

TEST(Search, FindsWhatTheStandardSearchFinds) {
  constexpr std::string_view alphabet{"abcdefgh-+\x01\x80\xac\xff,\0", 16};
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int trial = 0; trial < 10'000; ++trial) {
    std::string text(random() % 30, ' ');
    for (char& c : text) c = alphabet[random() % alphabet.size()];
    const std::size_t expected = std::min(text.find_first_of(alphabet.substr(14)), text.size());
    ASSERT_EQ(findAny(text.data(), text.data() + text.size(), ',', '\0'), text.data() + expected);
  }
}

TEST(Dictionary, KeepsCodesAsItGrows) {
  Dictionary dictionary;
  const auto codeOf = [&](std::string_view text) { return dictionary.codeOf(text, Dictionary::hashOf(text)); };
  for (int pass = 0; pass < 2; ++pass) {
    for (int i = 1; i <= 1000; ++i) ASSERT_EQ(codeOf(std::to_string(i)), i);
  }
  EXPECT_EQ(codeOf(""), 0);
}

}  // namespace
}  // namespace credence::read
