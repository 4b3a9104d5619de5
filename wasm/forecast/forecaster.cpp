#include "forecast/forecaster.hpp"

namespace credence::forecast {
namespace {

constexpr int kMostScreenings = 3;

}  // namespace

Forecaster::Forecaster(const Request& request, Index count) : request_(&request), series_(request, count) {
  begin(&search_.emplace(series_, true));
}

void Forecaster::aimAt(const Vector& times, Vector positions, const MatrixView& predictors) {
  targets_ = {std::move(positions), series_.regressors.at(times, predictors, series_.axis)};
}

Job* Forecaster::after(const Job* finished) {
  if (projection_) return nullptr;
  Search& search = search_.value();
  if (finished != &search) return afterScreening(screening_.value());
  if (search.isPaused()) return &screening_.emplace(series_, search.result().front());
  return &projection_.emplace(series_, search, targets_, *request_);
}

Job* Forecaster::afterScreening(const Screening& screening) {
  if (screening.oddities() == series_.oddities) {
    search_.value().resume();
    return &search_.value();
  }
  series_.discount(screening.oddities());
  return &search_.emplace(series_, screening.wereGross() && ++screenings_ < kMostScreenings);
}

}  // namespace credence::forecast
