#include <emscripten/bind.h>

#include "bindings/operations.hpp"
#include "design/outline.hpp"
#include "design/summary.hpp"
#include "diagnostics/scores.hpp"

namespace credence::bindings {

EMSCRIPTEN_BINDINGS(data) {
  addCall("outlineFormula", outlineFormula);
  addCall("scoreOutcomes", scoreOutcomes);
  addCall("standardise", standardise);
}

}  // namespace credence::bindings
