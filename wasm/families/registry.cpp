#include "families/registry.hpp"

#include <algorithm>
#include <cmath>

#include "core/messages.hpp"

#ifdef CREDENCE_SMALLEST
#define CREDENCE_FAMILIES(family) family(bernoulli)
#else
// Each is a function in the file of that name.
#define CREDENCE_FAMILIES(family)                                                                                 \
  family(gaussian) family(student) family(lognormal) family(gamma) family(weibull) family(beta) family(bernoulli) \
      family(binomial) family(poisson) family(negbinomial) family(ordinal) family(categorical)
#endif

namespace credence {

namespace families {
#define CREDENCE_DECLARE(name) FamilyEntry name();
CREDENCE_FAMILIES(CREDENCE_DECLARE)
}  // namespace families

const std::vector<FamilyEntry>& allFamilies() {
#define CREDENCE_CALL(name) families::name(),
  static const std::vector<FamilyEntry> entries{CREDENCE_FAMILIES(CREDENCE_CALL)};
  return entries;
}

const FamilyEntry& familyNamed(const std::string& name) {
  const auto found = std::ranges::find(allFamilies(), name, &FamilyEntry::name);
  if (found != allFamilies().end()) return *found;
  const std::string names = listFamilies([](const FamilyEntry&) { return true; });
  throw Error("invalid-option", "family must be one of " + names + ", not \"" + name + "\".");
}

const FamilyEntry& defaultFamilyFor(Support support, bool isSurvival) {
  for (const FamilyEntry& entry : allFamilies()) {
    if (isSurvival ? entry.isForSurvival : entry.support == support) return entry;
  }
  throw Error("invalid-response", "There is no family for such a response.");
}

std::string listFamilies(bool (*holds)(const FamilyEntry&)) {
  std::string list;
  for (const FamilyEntry& entry : allFamilies()) {
    if (holds(entry)) list += (list.empty() ? "" : ", ") + entry.name;
  }
  if (const std::size_t last = list.rfind(", "); last != std::string::npos) list.replace(last, 2, " or ");
  return list;
}

std::vector<std::string> FamilyEntry::zeros() const {
  if (support == Support::count) return {"inflated", "hurdle"};
  if (support == Support::positive) return {"hurdle"};
  return {};
}

std::string nameOf(Support support) {
  constexpr std::array kNames{"real", "positive", "unit", "binary", "successes", "count", "ordered", "unordered"};
  return kNames.at(static_cast<std::size_t>(support));
}

std::string nameOf(Link link) {
  constexpr std::array kNames{"identity", "logit", "log"};
  return kNames.at(static_cast<std::size_t>(link));
}

}  // namespace credence
