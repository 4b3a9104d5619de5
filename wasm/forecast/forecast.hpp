#pragma once

#include <optional>
#include <string>
#include <vector>

#include "forecast/components.hpp"
#include "forecast/projection.hpp"

namespace credence::forecast {

struct StructureSummary {
  std::string scale;
  std::string trend;
  std::string swing;
  bool seasonal = false;
  double weight = 0;
  double evidence = 0;

  void fields(auto&& field) {
    field("scale", scale);
    field("trend", trend);
    field("swing", swing);
    field("seasonal", seasonal);
    field("weight", weight);
    field("evidence", evidence);
  }
};

struct Forecast {
  Vector time;
  Bands bands;
  std::string step;
  Seasons seasons;
  std::vector<StructureSummary> structures;
  Components components;
  Notes notes;

  void fields(auto&& field) {
    field("time", time);
    bands.fields(field);
    field("step", step);
    field("seasons", seasons);
    field("structures", structures);
    field("components", components);
    field("notes", notes);
  }
};

/// The next `horizon` steps of a series.
class ForecastJob final : public Sequence {
 public:
  using Input = Request;

  explicit ForecastJob(Request request);

  [[nodiscard]] Forecast result() const;

 private:
  Job* after(const Job* finished) override;

  Notes notes_;
  Request request_;
  Forecaster forecaster_;
  std::optional<Decomposition> decomposition_;
};

}  // namespace credence::forecast
