#include "forecast/forecast.hpp"

#include <emscripten/bind.h>

#include "bindings/operations.hpp"
#include "forecast/backtest.hpp"
#include "forecast/each.hpp"
#include "forecast/total.hpp"

namespace credence::bindings {

EMSCRIPTEN_BINDINGS(forecasts) {
  addJob<forecast::ForecastJob>("forecast");
  addJob<forecast::BacktestJob>("backtest");
  addJob<forecast::EachJob>("forecastEach");
  addCall("forecastSteps", forecast::forecastSteps);
  addCall("forecastTotal", forecast::forecastTotal);
  addCall("scoreForecast", forecast::scoreForecast);
}

}  // namespace credence::bindings
