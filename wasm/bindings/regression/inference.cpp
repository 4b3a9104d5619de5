#include <emscripten/bind.h>

#include "bindings/frame.hpp"
#include "bindings/operations.hpp"
#include "regression/draws.hpp"
#include "regression/fit.hpp"
#include "regression/loo.hpp"
#include "regression/predict.hpp"
#include "regression/simulate.hpp"

namespace credence::bindings {

EMSCRIPTEN_BINDINGS(inference) {
  addJob<DescribeJob>("describe");
  addCall("isFittedData", &isFittedData);
  addJob<FitJob>("fit");
  addJob<PredictJob>("predict");
  addJob<LooJob>("loo");
  addJob<SimulateJob>("simulate");
  addCall("draws", &reportDraws);
  addCall("sample", &reportSample);
}

}  // namespace credence::bindings
