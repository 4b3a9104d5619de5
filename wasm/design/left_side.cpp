#include "design/left_side.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "design/arguments.hpp"

namespace credence {
namespace {

struct Addition {
  std::string_view name;
  std::optional<Expression> LeftSide::* member;
};

constexpr auto kAdditions = std::to_array<Addition>({{"trials", &LeftSide::trials},
                                                     {"freq", &LeftSide::frequencies},
                                                     {"weights", &LeftSide::samplingWeights},
                                                     {"se", &LeftSide::errors},
                                                     {"cens", &LeftSide::censoring}});

bool isChainOf(const Expression& expression, std::string_view sign) {
  return expression.kind == Expression::Kind::kChain &&
         std::ranges::all_of(std::span(expression.operands).subspan(1),
                             [&](const auto& next) { return next.tag == sign; });
}

const Addition* additionOf(const Expression& call) {
  const auto found =
      std::ranges::find_if(kAdditions, [&](const Addition& addition) { return call.calls(addition.name); });
  return found == kAdditions.end() ? nullptr : &*found;
}

/// None where `|` has its other meaning, "or".
std::vector<Expression> additionsIn(const Expression& whole) {
  std::vector<Expression> calls;
  if (!isChainOf(whole, "|")) return calls;
  for (const Expression& after : std::span(whole.operands).subspan(1)) {
    const auto terms = isChainOf(after, "+") ? std::span(after.operands) : std::span(&after, 1);
    calls.insert(calls.end(), terms.begin(), terms.end());
  }
  if (std::ranges::none_of(calls, additionOf)) calls.clear();
  return calls;
}

}  // namespace

LeftSide::LeftSide(Evaluator& evaluator, const Expression& whole) {
  const std::vector<Expression> calls = additionsIn(whole);
  outcome = response = calls.empty() ? whole : whole.operands[0];
  for (const Expression& call : calls) {
    const Addition* addition = additionOf(call);
    if (addition == nullptr) {
      throw FormulaError(call.at, "After | the response can have trials(), freq(), weights(), se() and cens(), not " +
                                      label(call) + ".");
    }
    if (this->*addition->member) throw FormulaError(call.at, call.text + "() is given twice.");
    this->*addition->member = Arguments(evaluator, call, {"x"})[0];
  }
  if (response.calls("cbind")) {
    const Arguments pair(evaluator, response, {"successes", "failures"}, 2);
    outcome = pair[0];
    failures = pair[1];
  } else if (response.calls("Surv")) {
    const Arguments pair(evaluator, response, {"time", "event"}, 2);
    outcome = pair[0];
    event = pair[1];
  }
  const auto refuseBoth = [&](bool both, const std::string& names) {
    if (both) throw FormulaError(whole.at, "A response cannot have both " + names + ". Keep one of them.");
  };
  refuseBoth(failures && trials, "cbind() and trials()");
  refuseBoth(event && censoring, "Surv() and cens()");
  refuseBoth(frequencies && samplingWeights, "freq() and weights()");
}

}  // namespace credence
