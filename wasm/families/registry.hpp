#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "families/distribution.hpp"

namespace credence {

/// The values that a response can take.
enum class Support : std::uint8_t { real, positive, unit, binary, successes, count, ordered, unordered };
enum class Link : std::uint8_t { identity, logit, log };

std::string nameOf(Support support);
std::string nameOf(Link link);

/// A positive parameter of a distribution. Its prior is on a scale, `floor` + exp(argument), of which it is a power.
struct Shape {
  std::string name;
  /// In TeX.
  std::string symbol;
  /// What it is, in plain words.
  std::string meaning;
  double power = 1;
  double floor = 0;
  /// The scale's prior is a gamma distribution. With a shape of 1 that is exponential.
  double priorShape = 1;
  double priorMean = 1;
  /// Whether it is the noise of η itself. Then its prior's mean is in the response's units, and it can have a formula.
  bool isNoise = false;

  void fields(auto&& field) {
    field("name", name);
    field("symbol", symbol);
    field("meaning", meaning);
    field("power", power);
    field("floor", floor);
    field("priorShape", priorShape);
    field("priorMean", priorMean);
    field("isNoise", isNoise);
  }
};

/// What a model asks of its family, beyond the name.
struct FamilyOptions {
  /// "inflated", "hurdle" or empty.
  std::string zeros;
  bool hasNoiseFormula = false;
  /// It multiplies each row's known error, if there are any.
  std::optional<double> knownNoise;
  /// For a response of levels, the number that stands for each in a mean.
  Vector scores;

  void fields(auto&& field) {
    field("zeros", zeros);
    field("hasNoiseFormula", hasNoiseFormula);
    field("knownNoise", knownNoise);
    field("scores", scores);
  }
};

/// Where the default prior expects the linear predictor to be, and its unit.
struct Location {
  double centre = 0;
  double unit = 1;
};

/// The rows that the default prior is placed by.
struct PlacingRows {
  const Responses& responses;
  const Vector& offset;
  const Vector& weights;
  /// False for a model through the origin, whose unit is a moment about zero.
  bool isCentred;

  [[nodiscard]] double average(const auto& values) const { return (weights.array() * values).sum() / weights.sum(); }
};

/// The mean and sd of the first statistic.
Location locateNormal(const PlacingRows& rows);
Location locateChance(const PlacingRows& rows);
Location locateRate(const PlacingRows& rows);

struct FamilyEntry;
std::unique_ptr<Family> makeWrappedFamily(const FamilyEntry& entry, const FamilyOptions& options);

/// All that the rest of the core, the library and the page know of a family.
struct FamilyEntry {
  std::string name;
  /// Its name in a sentence.
  std::string label;
  /// What a response that suits it is, in plain words.
  std::string kind;
  Support support = Support::real;
  Link link = Link::identity;
  /// What the exp of a slope is a ratio of, such as "odds"; empty if it is none.
  std::string ratioOf;
  /// In TeX: the distribution of y_i, in terms of \eta_i and the shapes' symbols.
  std::string equation;
  std::vector<Shape> shapes;
  /// Whether the first statistic is normal about η, which gives the posterior in closed form.
  bool isNormal = false;
  /// Whether it is the default for Surv(). Its hazards are proportional, with the first shape as their exponent.
  bool isForSurvival = false;

  Location (*locate)(const PlacingRows&) = nullptr;
  /// Null for a family that is not a distribution for a number.
  const Distribution* distribution = nullptr;
  std::unique_ptr<Family> (*make)(const FamilyEntry&, const FamilyOptions&) = makeWrappedFamily;

  [[nodiscard]] bool isContinuous() const { return support <= Support::unit; }
  [[nodiscard]] bool hasLevels() const { return support >= Support::ordered; }
  [[nodiscard]] bool hasNoise() const { return !shapes.empty() && shapes[0].isNoise; }
  /// The values that the option `zeros` can have.
  [[nodiscard]] std::vector<std::string> zeros() const;

  /// For writing only.
  void fields(auto&& field) {
    field("name", name);
    field("label", label);
    field("kind", kind);
    field("support", nameOf(support));
    field("link", nameOf(link));
    field("ratioOf", ratioOf);
    field("equation", equation);
    field("shapes", shapes);
    field("zeros", zeros());
    field("isForSurvival", isForSurvival);
  }
};

/// For `FamilyEntry::make`.
template <class Kind>
std::unique_ptr<Family> makeAs(const FamilyEntry& entry, const FamilyOptions& options) {
  return std::make_unique<Kind>(entry, options);
}

/// The first with each support is the default for it.
const std::vector<FamilyEntry>& allFamilies();
const FamilyEntry& familyNamed(const std::string& name);
const FamilyEntry& defaultFamilyFor(Support support, bool isSurvival = false);
/// The names of the families for which `holds`, as "a, b or c".
std::string listFamilies(bool (*holds)(const FamilyEntry&));

}  // namespace credence
