#pragma once

#include <optional>
#include <vector>

#include "forecast/forecast.hpp"

namespace credence::forecast {

struct Requests {
  std::vector<Request> series;

  void fields(auto&& field) { field("series", series); }
};

/// A series' forecast, or why it has none.
struct Attempt {
  std::optional<Forecast> forecast;
  std::optional<Note> refusal;

  void fields(auto&& field) {
    field("forecast", forecast);
    field("refusal", refusal);
  }
};

/// Several series side by side, so that every round has blocks for all the workers.
class EachJob final : public Sequence {
 public:
  using Input = Requests;

  explicit EachJob(Requests requests);

  [[nodiscard]] std::vector<Attempt> result() const;

 private:
  Job* after(const Job* /*finished*/) override { return nullptr; }

  std::vector<Attempt> attempts_;
  SideBySide<ForecastJob> forecasts_;
};

}  // namespace credence::forecast
