#include <emscripten/bind.h>

#include "bindings/frame.hpp"
#include "bindings/operations.hpp"
#include "design/summary.hpp"
#include "diagnostics/checks.hpp"
#include "diagnostics/comparison.hpp"
#include "diagnostics/effect.hpp"
#include "diagnostics/neighbours.hpp"
#include "diagnostics/sensitivity.hpp"
#include "diagnostics/thinning.hpp"

namespace credence::bindings {

EMSCRIPTEN_BINDINGS(analysis) {
  addCall("checkOutcomes", checkOutcomes);
  addCall("compareModels", compareModels);
  addCall("effectGrid", effectGrid);
  addCall("findNeighbours", findNeighbours);
  addCall("judgeSensitivity", judgeSensitivity);
  addCall("movePoints", movePoints);
  addCall("priorOverlay", priorOverlay);
  addCall("summarise", summarise);
  addCall("thinRows", thinRows);
  addCall("typicalCase", typicalCase);
}

}  // namespace credence::bindings
