#include "forecast/forecast.hpp"

#include <emscripten/bind.h>

#include "bindings/operations.hpp"
#include "forecast/backtest.hpp"

namespace credence::bindings {

EMSCRIPTEN_BINDINGS(forecasts) {
  addJob<forecast::ForecastJob>("forecast");
  addJob<forecast::BacktestJob>("backtest");
  addCall("scoreForecast", forecast::scoreForecast);
}

}  // namespace credence::bindings
