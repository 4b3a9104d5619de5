#include <emscripten/bind.h>

#include "bindings/frame.hpp"
#include "bindings/operations.hpp"
#include "estimands/draws.hpp"
#include "estimands/loo.hpp"
#include "estimands/predict.hpp"
#include "estimands/simulate.hpp"
#include "regression/fit.hpp"

namespace credence::bindings {

namespace {

struct Nothing {
  void fields(auto&& /*field*/) {}
};

std::vector<FamilyEntry> listRegistry(const Nothing& /*input*/) { return allFamilies(); }

}  // namespace

EMSCRIPTEN_BINDINGS(inference) {
  addJob<DescribeJob>("describe");
  addCall("families", &listRegistry);
  addCall("isFittedData", &isFittedData);
  addJob<FitJob>("fit");
  addJob<PredictJob>("predict");
  addJob<LooJob>("loo");
  addJob<SimulateJob>("simulate");
  addCall("draws", &reportDraws);
  addCall("sample", &reportSample);
}

}  // namespace credence::bindings
