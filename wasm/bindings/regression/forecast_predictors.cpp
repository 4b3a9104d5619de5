#include <emscripten/bind.h>

#include "bindings/frame.hpp"
#include "bindings/operations.hpp"
#include "forecast/predictors.hpp"

namespace credence::bindings {

// This module has the formula language already, which would treble the size of the forecast's.
EMSCRIPTEN_BINDINGS(forecastPredictors) { addCall("predictorColumns", forecast::predictorColumns); }

}  // namespace credence::bindings
