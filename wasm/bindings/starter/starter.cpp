// What the page's first answer needs. The regression module has all of this too.
#include <emscripten/bind.h>

#include "bindings/frame.hpp"
#include "bindings/operations.hpp"
#include "design/summary.hpp"
#include "diagnostics/scores.hpp"
#include "estimands/predict.hpp"
#include "estimands/simulate.hpp"
#include "regression/fit.hpp"

namespace credence::bindings {

EMSCRIPTEN_BINDINGS(starter) {
  addJob<DescribeJob>("describe");
  addJob<FitJob>("fit");
  addJob<PredictJob>("predict");
  addJob<SimulateJob>("simulate");
  addCall("scoreOutcomes", scoreOutcomes);
  addCall("standardise", standardise);
}

}  // namespace credence::bindings
