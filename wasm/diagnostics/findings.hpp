#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/messages.hpp"
#include "design/recipe.hpp"

namespace credence {

/// A change of model. Whatever is left out stays as it is.
struct Remedy {
  /// To follow "Try".
  std::string label;
  std::optional<std::string> family;
  std::optional<std::string> zeros;
  std::optional<std::string> noiseFormula;
  /// False where the parameters mean something else afterwards.
  bool keepsPrior = true;

  void fields(auto&& field) {
    field("label", label);
    field("family", family);
    field("zeros", zeros);
    field("noiseFormula", noiseFormula);
    field("keepsPrior", keepsPrior);
  }
};

/// A note from a check.
struct Finding {
  std::string code;
  std::string message;
  std::optional<Remedy> remedy;

  void fields(auto&& field) {
    field("code", code);
    field("message", message);
    field("remedy", remedy);
  }
};

using Findings = std::vector<Finding>;

/// The message ends by naming the remedy or, if there is none, with `otherwise`.
Finding advise(std::string code, const std::string& found, std::optional<Remedy> remedy,
               const std::string& otherwise = "");

/// Each of these gives nothing where the model cannot take the change. This one has the same support and one more
/// shape, which allows more spread or longer tails.
std::optional<Remedy> widerFamily(const Recipe& recipe);
/// For a model of any number whose observations are never negative: a family that knows so.
std::optional<Remedy> boundedFamily(const Recipe& recipe, const Vector& observed);
/// For a positive amount. One whose log is normal has the longest upper tail.
std::optional<Remedy> otherTail(const Recipe& recipe, bool longer);
std::optional<Remedy> unorderedLevels(const Recipe& recipe);
std::optional<Remedy> ownZeros(const Recipe& recipe, bool areTooMany);
std::optional<Remedy> spreadBy(const Recipe& recipe, const Predictor& predictor);

}  // namespace credence
