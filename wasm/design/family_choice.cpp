#include "design/family_choice.hpp"

#include <algorithm>
#include <cmath>

#include "design/limits.hpp"
#include "design/response_levels.hpp"
#include "design/text.hpp"

namespace credence {
namespace {

[[noreturn]] void refuse(const std::string& message) { throw Error("invalid-option", message); }

class Chooser {
 public:
  Chooser(const Response& response, const RowScreen& screen, const DesignOptions& options, Recipe& recipe)
      : side_(response.side),
        outcome_(response.outcome),
        screen_(screen),
        options_(options),
        recipe_(recipe),
        values_(distinctValues(outcome_, screen, outcome_.isCategory() ? limits::kResponseLevels : 2)),
        family_(options.family.empty() ? defaultFamilyFor(guessSupport(), side_.event.has_value())
                                       : familyNamed(options.family)) {
    recipe.family = family_.name;
  }

  void wrap() const {
    const std::string model = "a " + family_.name + " model";
    if (side_.hasTrials() && family_.support != Support::successes) {
      throw Error("invalid-response", recipe_.leftSide + " needs the " + defaultFamilyFor(Support::successes).name +
                                          " family, not " + family_.name + ".");
    }
    if (side_.isCensored() && !family_.isContinuous()) {
      refuse("Censoring is for the families " +
             listFamilies([](const FamilyEntry& entry) { return entry.isContinuous(); }) + ", not for " + model + ".");
    }
    FamilyOptions& wrapping = recipe_.familyOptions;
    wrapping.zeros = options_.zeros;
    if (const auto allowed = family_.zeros();
        !wrapping.zeros.empty() && std::ranges::count(allowed, wrapping.zeros) == 0) {
      refuse("zeros is " + inQuotes(wrapping.zeros) + ", which " + model +
             " cannot have. Counts can have inflated zeros "
             "or a hurdle, and positive amounts a hurdle.");
    }
    if (!wrapping.zeros.empty() && side_.isCensored()) refuse("A censored response cannot also have extra zeros.");

    wrapping.hasNoiseFormula = recipe_.codings.back().part == kNoisePart;
    if (options_.noiseVariance) wrapping.knownNoise = std::sqrt(*options_.noiseVariance);
    if (side_.errors) wrapping.knownNoise = 1;
    std::vector<std::string> given;
    if (side_.errors) given.emplace_back("se()");
    if (options_.noiseVariance) given.emplace_back("noiseVariance");
    if (wrapping.hasNoiseFormula) given.emplace_back("parts.sigma");
    if (given.size() > 1) refuse(formatList(given) + " each set the noise. Keep one of them.");
    if (!given.empty() && !family_.hasNoise()) refuse(given[0] + " is set, but " + model + " has no sigma.");
    if (side_.errors && family_.link != Link::identity) {
      refuse("se() gives errors on the response's own scale, which " + model +
             " does not work on. Model the log instead.");
    }
    if (family_.support == Support::unordered && !recipe_.codings[0].offsets.empty()) {
      refuse("An offset has no meaning in " + model + ", which has a linear predictor for each level.");
    }
  }

  void learnLevels() const {
    if (family_.hasLevels()) return learnManyLevels();
    if (!options_.levels.empty()) {
      refuse("levels is for the families " + listFamilies([](const FamilyEntry& entry) { return entry.hasLevels(); }) +
             ", not for a " + family_.name + " model. For two values, use event.");
    }
    if (family_.link != Link::logit || family_.isContinuous() || side_.hasTrials()) return;
    if (values_.size() > 2) {
      const std::string& name = recipe_.response;
      const std::string advice =
          outcome_.isCategory()
              ? "To model one against the rest, write I(" + name + " == " + inQuotes(values_[0]) + ")."
              : "For successes out of trials, write cbind(successes, failures).";
      throw Error("invalid-response", "A yes-or-no response has two values, but " + name + " has more, among them " +
                                          listInQuotes({values_.begin(), values_.begin() + 3}) + ". " + advice);
    }
    const Levels& pair = recipe_.responseLevels.emplace(completePair(values_, options_.event));
    recipe_.event = options_.event.empty() ? pair[1] : chosenEvent(pair, recipe_.response);
  }

  void learnSurvivalEvent(const Value& status, Notes& notes) const {
    const std::string name = label(side_.event.value());
    const Levels values = distinctValues(status, screen_, limits::kResponseLevels);
    recipe_.event = options_.event.empty() ? eventAmong(values) : chosenEvent(values, name);
    if (!recipe_.event) {
      throw Error("invalid-response", "It is not clear which value of " + name +
                                          " means that the event happened: it has " + listInQuotes(values) +
                                          ". Name it as the event, and the rest count as censored.");
    }
    const bool mayMeanCensored = lowerCase(name).find("cens") != std::string::npos;
    if (!options_.event.empty() || (parseNumber(*recipe_.event) == 1 && !mayMeanCensored)) return;
    notes.push_back(
        {"event", "Rows where " + name + " is " + inQuotes(*recipe_.event) +
                      " count as events, and the rest as censored. If it is the other way round, name the event."});
  }

 private:
  [[nodiscard]] Support guessSupport() const {
    if (side_.hasTrials()) return Support::successes;
    if (!options_.zeros.empty()) return largestCount() >= 0 ? Support::count : Support::positive;
    if (side_.censoring || side_.errors || options_.noiseVariance || recipe_.codings.size() > 1) return Support::real;
    if (!options_.event.empty()) return Support::binary;
    if (!options_.levels.empty() || (outcome_.isCategory() && values_.size() > 2)) {
      return inOrderOfScale(options_.levels.empty() ? values_ : options_.levels) ? Support::ordered
                                                                                 : Support::unordered;
    }
    const auto isLog = [](const std::string& offset) { return offset.starts_with("offset(log("); };
    if (std::ranges::any_of(recipe_.codings[0].offsets, isLog) && largestCount() > 1) return Support::count;
    return values_.size() == 2 || outcome_.isCategory() ? Support::binary : Support::real;
  }

  /// −1 unless all the outcomes are counts.
  [[nodiscard]] double largestCount() const {
    double largest = outcome_.type == Value::Type::kNumber ? 0 : -1;
    for (Index row = 0; row < outcome_.numbers.rows() && largest >= 0; ++row) {
      if (screen_.keeps(row)) largest = isCount(outcome_.at(row)) ? std::max(largest, outcome_.at(row)) : -1;
    }
    return largest;
  }

  [[nodiscard]] std::string chosenEvent(const Levels& values, const std::string& name) const {
    const double index = LevelIndex(values, true).find(options_.event);
    if (!std::isnan(index)) return values[static_cast<std::size_t>(index)];
    refuse("The event " + inQuotes(options_.event) + " is not a value of " + name + ", which has " +
           listInQuotes(values) + ".");
  }

  void learnManyLevels() const {
    const std::string& name = recipe_.response;
    const Levels found = distinctValues(outcome_, screen_, limits::kResponseLevels);
    const Levels levels = options_.levels.empty() ? ownOrder(found) : options_.levels;
    if (std::max(found.size(), levels.size()) > limits::kResponseLevels) {
      throw Error("too-large", name + " has more than " + formatCount(limits::kResponseLevels) +
                                   " levels, which is the limit for a response. Merge some, or choose another family.");
    }
    if (levels.size() < 2)
      throw Error("constant-response", "The response " + name + " has only one level in the rows used.");
    const LevelIndex index(levels, true);
    for (const std::string& value : found) {
      if (std::isnan(index.find(value))) refuse("levels leaves out " + inQuotes(value) + ", which " + name + " has.");
    }
    // Numbers stand for themselves in a mean, and other levels for their places.
    Vector& scores = recipe_.familyOptions.scores = Vector(std::ssize(levels));
    for (Index k = 0; k < scores.size(); ++k) {
      if (index.find(levels[k]) != static_cast<double>(k)) refuse("levels has " + inQuotes(levels[k]) + " twice.");
      scores[k] = parseNumber(levels[k]).value_or(kMissingValue);
    }
    if (scores.hasNaN() || !std::ranges::is_sorted(scores)) scores.setLinSpaced(1, static_cast<double>(scores.size()));
    recipe_.responseLevels = levels;
  }

  [[nodiscard]] Levels ownOrder(const Levels& found) const {
    if (!outcome_.isCategory() || found.size() > limits::kResponseLevels) return found;
    if (outcome_.isOrdered) return inOrderOf(outcome_.levels, found);
    if (family_.support == Support::unordered) return found;
    if (const auto ordered = inOrderOfScale(found)) return *ordered;
    refuse("An ordinal model needs the order of " + listInQuotes(found) +
           ", from lowest to highest. Give it as levels.");
  }

  const LeftSide& side_;
  const Value& outcome_;
  const RowScreen& screen_;
  const DesignOptions& options_;
  Recipe& recipe_;
  /// Of numbers, only the first three.
  Levels values_;
  const FamilyEntry& family_;
};

}  // namespace

void chooseFamily(const Response& response, const RowScreen& screen, const DesignOptions& options, Recipe& recipe,
                  Notes& notes) {
  const Chooser chooser(response, screen, options, recipe);
  chooser.wrap();
  chooser.learnLevels();
  if (response.side.event) chooser.learnSurvivalEvent(response.status, notes);
  recipe.isCensored = response.side.isCensored();
  recipe.hasErrors = response.side.errors.has_value();
  recipe.weighting = response.side.frequencies ? "frequencies" : response.side.samplingWeights ? "sampling" : "";
}

}  // namespace credence
