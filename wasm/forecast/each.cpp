#include "forecast/each.hpp"

#include <memory>
#include <utility>

namespace credence::forecast {

EachJob::EachJob(Requests requests) : forecasts_({"Forecasting each series"}, /*usualRounds=*/10) {
  for (Request& request : requests.series) {
    Attempt& attempt = attempts_.emplace_back();
    try {
      forecasts_.jobs.push_back(std::make_unique<ForecastJob>(std::move(request)));
    } catch (const Error& error) {
      attempt.refusal = {error.code(), error.what()};
    }
  }
  begin(&forecasts_);
}

std::vector<Attempt> EachJob::result() const {
  std::vector<Attempt> attempts = attempts_;
  for (auto job = forecasts_.jobs.begin(); Attempt& attempt : attempts) {
    if (!attempt.refusal) attempt.forecast = (*job++)->result();
  }
  return attempts;
}

}  // namespace credence::forecast
