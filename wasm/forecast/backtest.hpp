#pragma once

#include <optional>
#include <vector>

#include "forecast/forecaster.hpp"
#include "forecast/scores.hpp"

namespace credence::forecast {

struct BacktestRequest {
  Request series;
  /// How many origins to space evenly, unless `sizes` gives the number of readings that each learns from.
  double origins = 5;
  std::optional<Vector> sizes;

  void fields(auto&& field) {
    series.fields(field);
    field("origins", origins);
    field("sizes", sizes);
  }
};

/// One forecast from the past, beside the readings that followed.
struct Origin {
  Index size = 0;
  /// The time of the last reading learnt from.
  double end = 0;
  Vector time;
  Vector observed;
  Bands bands;
  Vector naiveMean;
  ForecastScore model;
  ForecastScore naive;

  void fields(auto&& field) {
    field("size", size);
    field("end", end);
    field("time", time);
    field("observed", observed);
    bands.fields(field);
    field("naiveMean", naiveMean);
    field("model", model);
    field("naive", naive);
  }
};

struct Backtest {
  std::vector<Origin> origins;
  ForecastScore model;
  ForecastScore naive;
  double naiveLag = 1;
  Notes notes;

  void fields(auto&& field) {
    field("origins", origins);
    field("model", model);
    field("naive", naive);
    field("naiveLag", naiveLag);
    field("notes", notes);
  }
};

/// Forecasts from rolling origins, each learnt afresh.
class BacktestJob final : public Sequence {
 public:
  using Input = BacktestRequest;

  explicit BacktestJob(BacktestRequest request);

  [[nodiscard]] Backtest result() const;

 private:
  Job* after(const Job* /*finished*/) override { return nullptr; }
  /// Does nothing if no reading follows within the horizon.
  void addOrigin(Index size);

  Notes notes_;
  Request request_;
  SideBySide<Forecaster> forecasters_;
};

}  // namespace credence::forecast
