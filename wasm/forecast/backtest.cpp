#include "forecast/backtest.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "forecast/naive.hpp"

namespace credence::forecast {
namespace {

constexpr Index kMostOrigins = 50;
/// Each origin keeps its own copy of the past, and reads it several times.
constexpr double kMostReadingsInAll = 10 * kMostReadings;
constexpr double kUsualRounds = 9;

bool isWholeBetween(double value, double least, double most) {
  return value >= least && value <= most && value == std::floor(value);
}

/// The last origin leaves a full horizon. Earlier ones go back a horizon each, or less, so as to keep half the series.
std::vector<Index> spaceOrigins(const Request& request, const Series& whole, double count) {
  const Vector& position = whole.position;
  const double latest = -request.horizon;
  const double twoSeasons = whole.seasons.empty() ? 0 : 2 * whole.seasons.front().period - 1;
  const double earliest = std::min(std::max(std::ceil(position[0] / 2), position[0] + twoSeasons), latest);
  const double spacing = std::min(request.horizon, (latest - earliest) / std::max(count - 1, 1.0));
  std::vector<Index> sizes;
  for (Index back = static_cast<Index>(count) - 1; back >= 0; --back) {
    const double end = std::round(latest - back * spacing);
    const Index size = std::upper_bound(position.begin(), position.end(), end) - position.begin();
    if (size >= kFewestTimes && (sizes.empty() || size > sizes.back())) sizes.push_back(size);
  }
  return sizes;
}

std::vector<Index> checkSizes(const Request& request, const Vector& given) {
  const Index most = request.time.size() - 1;
  std::vector<Index> sizes;
  for (const double size : given) {
    if (!isWholeBetween(size, kFewestTimes, most)) {
      throw Error("invalid-option", "Each of origins must be a whole number of readings from " +
                                        std::to_string(kFewestTimes) + " to " + std::to_string(most) + ", not " +
                                        formatNumber(size, 9) + ".");
    }
    sizes.push_back(static_cast<Index>(size));
  }
  return sizes;
}

/// The positions of the readings that follow a series within the horizon.
Vector positionsAfter(const Series& series, const Request& request) {
  const Index size = series.value.size();
  Index end = size;
  while (end < request.time.size() && series.axis.position(request.time[end]) < request.horizon + 0.5) ++end;
  return request.time.segment(size, end - size).unaryExpr([&](double time) { return series.axis.position(time); });
}

ForecastScore score(const Vector& observed, const Bands& bands) {
  return scoreForecast({observed, bands.mean, bands.sd, bands.lower, bands.upper, {}});
}

}  // namespace

BacktestJob::BacktestJob(BacktestRequest request)
    : request_(tidy(std::move(request.series), notes_)), forecasters_({"Backtesting"}, kUsualRounds) {
  const double count = request.sizes ? request.sizes->size() : request.origins;
  const double most = std::min<double>(kMostOrigins, std::floor(kMostReadingsInAll / request_.time.size()));
  if (!isWholeBetween(count, 1, most)) {
    throw Error("invalid-option", "The number of origins must be a whole number from 1 to " + formatNumber(most) +
                                      ", not " + formatNumber(count, 9) + ".");
  }
  const Series whole(request_, request_.time.size());
  for (const Index size : request.sizes ? checkSizes(request_, *request.sizes) : spaceOrigins(request_, whole, count)) {
    addOrigin(size);
  }
  if (forecasters_.jobs.empty()) {
    throw Error("too-short",
                "The series is too short for a backtest " + formatNumber(request_.horizon, 6) +
                    " steps ahead: no origin has at least " + std::to_string(kFewestTimes) +
                    " varying readings before it and one within the horizon after it. Try a shorter horizon.");
  }
  if (const auto used = std::ssize(forecasters_.jobs); used < count) {
    notes_.push_back({"fewer-origins", "The series has room for only " + std::to_string(used) + " of the " +
                                           formatNumber(count) + " origins. A shorter horizon may allow more."});
  }
  begin(&forecasters_);
}

void BacktestJob::addOrigin(Index size) {
  // Readings at one time stay together, so that none is forecast from its twin.
  while (size < request_.time.size() && request_.time[size] == request_.time[size - 1]) ++size;
  if (!canLearnFrom(request_, size)) return;
  auto forecaster = std::make_unique<Forecaster>(request_, size);
  Vector positions = positionsAfter(forecaster->series(), request_);
  if (positions.size() == 0) return;
  const Index count = positions.size();
  forecaster->aimAt(request_.time.segment(size, count), std::move(positions),
                    request_.predictors.middleRows(size, count));
  forecasters_.jobs.push_back(std::move(forecaster));
}

Backtest BacktestJob::result() const {
  Backtest backtest{{}, {}, {}, naiveLag(forecasters_.jobs.back()->series()), notes_};
  for (const auto& forecaster : forecasters_.jobs) {
    const Series& series = forecaster->series();
    const Index size = series.value.size();
    const Vector positions = positionsAfter(series, request_);
    const Vector observed = request_.value.segment(size, positions.size());
    const Bands& bands = forecaster->projection().bands();
    const Bands naive = forecastNaively(series, positions, request_.level);
    backtest.origins.push_back({size, request_.time[size - 1], request_.time.segment(size, positions.size()), observed,
                                bands, naive.mean, score(observed, bands), score(observed, naive)});
    backtest.model.pool(backtest.origins.back().model);
    backtest.naive.pool(backtest.origins.back().naive);
  }
  return backtest;
}

}  // namespace credence::forecast
