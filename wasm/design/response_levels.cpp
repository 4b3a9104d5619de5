#include "design/response_levels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>

#include "design/text.hpp"
#include "kernels/simd.hpp"

namespace credence {
namespace {

constexpr std::array<std::array<std::string_view, 2>, 7> kUsualPairs = {
    {{"0", "1"}, {"FALSE", "TRUE"}, {"no", "yes"}, {"n", "y"}, {"-1", "1"}, {"1", "2"}, {"failure", "success"}}};

/// Each runs from lowest to highest.
constexpr std::array<std::string_view, 9> kScales = {
    "|never|almost never|very rarely|hardly ever|rarely|seldom|occasionally|sometimes|about half the time|fairly often|"
    "often|frequently|usually|most of the time|very often|very frequently|almost always|always|all the time|",
    "|never|yearly|less than monthly|monthly|weekly|several times a week|daily|",
    "|none|zero|lowest|very low|low|lower|lower middle|medium low|med|medium|mid|middle|moderate|average|normal|"
    "intermediate|medium high|upper middle|higher|upper|high|very high|highest|critical|",
    "|terrible|awful|very bad|very poor|bad|poor|below average|fair|neutral|ok|okay|average|satisfactory|above average|"
    "good|very good|great|excellent|outstanding|",
    "|none|absent|normal|minimal|very mild|slight|some|mild|light|moderate|marked|heavy|serious|severe|very severe|"
    "extreme|critical|fatal|",
    "|not at all|very little|a little|slightly|somewhat|moderately|quite a bit|very|a lot|very much|a great deal|"
    "extremely|completely|",
    "|much worse|worse|somewhat worse|slightly worse|same|the same|about the same|no change|unchanged|slightly better|"
    "somewhat better|better|improved|much better|much improved|",
    "|tiny|very small|small|medium|large|very large|extra large|huge|",
    "|definitely not|no|probably not|maybe|probably|probably yes|yes|definitely|definitely yes|"};

/// How strongly a label says its last word, from weakest to strongest.
constexpr std::string_view kIntensities =
    "|not at all|not|not very|slightly|a little|mildly|somewhat|tend to|moderately|fairly|rather|mostly||quite|very|"
    "highly|strongly|extremely|completely|totally|";
constexpr std::string_view kMiddles = "|neutral|undecided|neither|no opinion|not sure|unsure|";
constexpr std::string_view kEvents =
    "|true|yes|y|event|dead|died|death|deceased|failed|failure|fail|relapse|relapsed|recurred|recurrence|progressed|"
    "churned|churn|observed|uncensored|";
constexpr std::string_view kNonEvents =
    "|false|no|n|censored|censor|cens|alive|living|survived|no event|active|ongoing|working|running|suspended|";

/// Its place in the list, or NaN.
double placeIn(std::string_view list, const std::string& words) {
  const std::size_t at = list.find("|" + words + "|");
  return at == std::string_view::npos ? kMissingValue : static_cast<double>(at + 1);
}

std::string plainWords(const std::string& label) {
  std::string words = lowerCase(label);
  std::ranges::replace(words, '_', ' ');
  std::ranges::replace(words, '-', ' ');
  return words;
}

std::optional<Levels> orderBy(const Levels& labels, auto&& rankOf) {
  std::map<double, std::string> ranked;
  for (const std::string& label : labels) {
    const double rank = rankOf(label);
    if (std::isnan(rank) || !ranked.emplace(rank, label).second) return std::nullopt;
  }
  Levels ordered;
  for (const auto& [rank, label] : ranked) ordered.push_back(label);
  return ordered;
}

/// Of labels such as "strongly disagree" and "very likely", which all turn on one word. The first sets `stem`.
double rankByIntensity(const std::string& words, std::string& stem) {
  if (words.starts_with("neither ") || placeIn(kMiddles, words) > 0) return 0;
  const std::size_t space = words.rfind(' ');
  std::string degree = space == std::string::npos ? "" : words.substr(0, space);
  std::string word = words.substr(space + 1);
  // As in "agree strongly".
  if (!degree.empty() && placeIn(kIntensities, word) > 0) std::swap(degree, word);
  const std::size_t negation = word.starts_with("dis") ? 3 : word.starts_with("un") ? 2 : 0;
  if (stem.empty()) stem = word.substr(negation);
  if (word.substr(negation) != stem) return kMissingValue;
  const double strength = placeIn(kIntensities, degree);
  if (degree.starts_with("not")) return -1 / strength;
  return negation > 0 ? -strength : strength;
}

/// The number that a label starts with, if that settles its place: a code, as in "2 = fair", or an amount in the same
/// unit as the others, as in "25-34 years". The first amount sets `unit`.
double rankByNumber(const std::string& label, std::optional<std::string>& unit) {
  const auto isDigit = [&](std::size_t at) { return at < label.size() && label[at] >= '0' && label[at] <= '9'; };
  if (const auto whole = parseNumber(label)) return *whole;
  std::size_t end = 0;
  while (isDigit(end) || (label[end] == '.' && isDigit(end + 1))) ++end;
  const double number = parseNumber(label.substr(0, end)).value_or(kMissingValue);
  const std::size_t mark = std::min(label.find_first_not_of(' ', end), label.size());
  const bool continuesNumber = isDigit(label.find_first_not_of(' ', mark + 1));
  if (label[mark] == ',' || isDigit(mark)) return kMissingValue;
  if (std::string_view("-=.:)").find(label[mark]) != std::string_view::npos && !continuesNumber) return number;
  std::string letters = lowerCase(label);
  std::erase_if(letters,
                [](char letter) { return std::string_view("0123456789 .-+s").find(letter) != std::string_view::npos; });
  if (!unit) unit = letters;
  return letters == *unit ? number : kMissingValue;
}

}  // namespace

Levels distinctValues(const Value& value, const RowScreen& screen, std::size_t most) {
  Levels distinct;
  // The last two values read, so that a column of two is passed over without a branch that could be mispredicted.
  simd::Pair latest = simd::splat(kMissingValue);
  std::vector<double> seen;
  Index row = -1;
  for (const double number : value.cells()) {
    ++row;
    const auto isSame = latest == number;
    if ((isSame[0] | isSame[1]) != 0 || !screen.keeps(row)) continue;
    latest = simd::Pair{latest[1], number};
    if (std::ranges::find(seen, number) != seen.end()) continue;
    seen.push_back(number);
    const std::string level = value.labelOf(number);
    if (std::isnan(LevelIndex(distinct, true).find(level))) distinct.push_back(level);
    if (distinct.size() > most) break;
  }
  return sortLevels(distinct);
}

Levels completePair(const Levels& values, const std::string& event) {
  if (values.size() == 2) return values;
  const std::string& level = values[0];
  if (!event.empty() && std::isnan(LevelIndex({level}, true).find(event))) return sortLevels({level, event});
  for (const auto& [no, yes] : kUsualPairs) {
    if (lowerCase(level) == lowerCase(no)) return {level, std::string(yes)};
    if (lowerCase(level) == lowerCase(yes)) return {std::string(no), level};
  }
  return {"not " + level, level};
}

std::optional<Levels> inOrderOfScale(const Levels& labels) {
  for (const std::string_view scale : kScales) {
    if (auto ordered = orderBy(labels, [&](const auto& label) { return placeIn(scale, plainWords(label)); }))
      return ordered;
  }
  std::string stem;
  if (auto ordered = orderBy(labels, [&](const auto& label) { return rankByIntensity(plainWords(label), stem); }))
    return ordered;
  // Numbers that run on without a gap are codes, whatever follows them.
  const auto codeOf = [](const std::string& label) {
    return parseNumber(label.substr(0, label.find(' '))).value_or(kMissingValue);
  };
  auto coded = orderBy(labels, codeOf);
  if (coded && codeOf(coded->back()) - codeOf(coded->front()) + 1 == static_cast<double>(labels.size())) return coded;
  std::optional<std::string> unit;
  return orderBy(labels, [&](const std::string& label) { return rankByNumber(label, unit); });
}

std::optional<std::string> eventAmong(const Levels& values) {
  const auto areWithin = [&](const Levels& codes) {
    return std::ranges::all_of(values, [&](const auto& value) { return !std::isnan(LevelIndex(codes).find(value)); });
  };
  if (values.size() > 2) return std::nullopt;
  if (areWithin({"0", "1"})) return parseNumber(values.back()) == 1 ? values.back() : "1";
  if (areWithin({"1", "2"})) return values.back();
  Levels events;
  Levels others;
  for (const std::string& value : values) {
    if (placeIn(kEvents, plainWords(value)) > 0) events.push_back(value);
    if (placeIn(kNonEvents, plainWords(value)) > 0) others.push_back(value);
  }
  if (events.size() == 1) return events[0];
  // The other value is the event if this one can only mean that the end was not seen.
  const bool isPlain = values.size() == 2 && others.size() == 1 && lowerCase(others[0]).starts_with("cens");
  if (isPlain) return values[values[0] == others[0] ? 1 : 0];
  return std::nullopt;
}

}  // namespace credence
