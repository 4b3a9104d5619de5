#include "priors/own_priors.hpp"

#include <algorithm>
#include <cmath>

namespace credence {
namespace {

[[noreturn]] void refuse(const std::string& message) { throw Error("invalid-option", message); }

/// A name's parts between colons, without backticks.
std::vector<std::string> partsOf(const std::string& name) {
  std::vector<std::string> parts(1);
  for (const char letter : name) {
    if (letter == ':') parts.emplace_back();
    if (letter != ':' && letter != '`') parts.back() += letter;
  }
  return parts;
}

bool isSameName(const std::string& a, const std::string& b) {
  return std::ranges::is_permutation(partsOf(a), partsOf(b));
}

}  // namespace

std::string qualifiedName(const std::string& part, const std::string& name) {
  return part.empty() ? name : part + " ~ " + name;
}

std::vector<ColumnPriors> ownPriors(const Recipe& recipe, const PriorOptions& options) {
  std::vector<ColumnPriors> all;
  std::vector<bool> isUsed(options.terms.size());
  std::vector<std::string> known;
  const bool hasThresholds = recipe.entry().support == Support::ordered;
  for (const Coding& coding : recipe.codings) {
    ColumnPriors& priors = all.emplace_back(coding.columnNames.size());
    if (options.variance) std::ranges::fill(priors, NormalPrior{.sd = std::sqrt(*options.variance)});
    const bool isInterceptFixed = coding.hasIntercept && (hasThresholds || coding.part == kNoisePart);
    for (std::size_t j = isInterceptFixed ? 1 : 0; j < priors.size(); ++j) {
      const auto unqualified = [&](const std::string& name) {
        const std::string prefix = qualifiedName(coding.part, "");
        return name.starts_with(prefix) ? name.substr(prefix.size()) : "";
      };
      known.push_back(qualifiedName(coding.part, coding.columnNames[j]));
      // A coefficient's own prior wins over its term's.
      for (const std::string& name : {coding.columnTerms[j], coding.columnNames[j]}) {
        for (std::size_t k = 0; k < isUsed.size(); ++k) {
          if (!isSameName(name, unqualified(options.terms[k].name))) continue;
          priors[j] = options.terms[k];
          isUsed[k] = true;
        }
      }
    }
  }
  if (const auto unused = std::ranges::find(isUsed, false); unused != isUsed.end()) {
    const bool hasCopies = recipe.entry().support == Support::unordered;
    refuse("prior.terms names " + options.terms[unused - isUsed.begin()].name + ", which is not in the model. It has " +
           formatList(known, 12) + (hasCopies ? ", each of whose priors is for every level of the response." : "."));
  }
  if (options.intercept) {
    if (!recipe.codings[0].hasIntercept || hasThresholds)
      refuse("prior.intercept is set, but the model has no intercept.");
    all[0][0] = options.intercept;
  }
  return all;
}

std::vector<std::optional<double>> ownShapeMeans(const Recipe& recipe, const PriorOptions& options) {
  const std::vector<Shape>& shapes = recipe.entry().shapes;
  std::vector<std::optional<double>> means(shapes.size());
  const auto refuseUnknown = [&](const std::string& name) {
    refuse("prior." + name + " is set, but a " + recipe.family + " model has no " + name + ".");
  };
  for (const auto& [name, mean] : options.shapes) {
    const auto shape = std::ranges::find(shapes, name, &Shape::name);
    if (shape == shapes.end()) refuseUnknown(name);
    if (shape->isNoise && recipe.familyOptions.knownNoise) {
      refuse("prior." + name + " and " + (recipe.hasErrors ? "se()" : "noiseVariance") +
             " are both set. Known noise needs no prior.");
    }
    means[shape - shapes.begin()] = mean;
  }
  return means;
}

}  // namespace credence
