#include "forecast/forecast.hpp"

#include <array>
#include <utility>

namespace credence::forecast {
namespace {

StructureSummary summarise(const Weighed& fit) {
  constexpr std::array kScales = {"raw", "root", "log"};
  constexpr std::array kTrends = {"level", "straight", "curved", "accelerating"};
  return {.scale = kScales[static_cast<std::size_t>(fit.structure.scale)],
          .trend = kTrends[static_cast<std::size_t>(fit.structure.trend)],
          .swing = fit.structure.swing == Swing::kCycle ? "cycle" : "momentum",
          .seasonal = fit.structure.seasonal,
          .weight = fit.weight,
          .evidence = fit.mode.logEvidence};
}

}  // namespace

ForecastJob::ForecastJob(Request request)
    : request_(tidy(std::move(request), notes_)), forecaster_(request_, request_.time.size()) {
  const auto horizon = static_cast<Index>(request_.horizon);
  Vector positions(horizon);
  for (Index step = 0; step < horizon; ++step) positions[step] = step + 1;
  forecaster_.aimAt(std::move(positions));
  begin(&forecaster_);
}

Job* ForecastJob::after(const Job* finished) {
  if (finished != &forecaster_) return nullptr;
  return &decomposition_.emplace(forecaster_.series(), request_.time, forecaster_.projection().structures().front());
}

Forecast ForecastJob::result() const {
  const Series& series = forecaster_.series();
  const Projection& projection = forecaster_.projection();
  Forecast forecast{.time = Vector(static_cast<Index>(request_.horizon)),
                    .bands = projection.bands(),
                    .step = series.axis.stepName(),
                    .seasons = series.seasons,
                    .structures = {},
                    .components = {},
                    .notes = notes_};
  for (Index step = 0; step < forecast.time.size(); ++step) forecast.time[step] = series.axis.timeAfter(step + 1);
  for (const Weighed& fit : projection.structures()) forecast.structures.push_back(summarise(fit));
  forecast.notes.insert(forecast.notes.end(), series.notes.begin(), series.notes.end());
  forecast.components = decomposition_.value().result(forecast.notes);
  if (const double span = 1 - series.position[0]; request_.horizon > span) {
    forecast.notes.push_back(
        {"long-horizon", "The horizon of " + formatNumber(request_.horizon, 6) +
                             " steps is longer than the series itself, which covers " + formatNumber(span, 6) +
                             ". So far out, the forecast rests on the model more than on the data."});
  }
  return forecast;
}

}  // namespace credence::forecast
