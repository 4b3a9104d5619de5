#include <emscripten/bind.h>

#include "bindings/frame.hpp"
#include "bindings/operations.hpp"
#include "design/outline.hpp"
#include "design/summary.hpp"

namespace credence::bindings {

EMSCRIPTEN_BINDINGS(data) {
  addCall("outlineFormula", outlineFormula);
  addCall("standardise", standardise);
  addCall("summarise", summarise);
}

}  // namespace credence::bindings
