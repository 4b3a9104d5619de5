#pragma once

#include "forecast/predictive.hpp"
#include "forecast/series.hpp"

namespace credence::forecast {

/// The whole number of steps after which the naive forecast repeats: the week if the series has that season, else its
/// first season, else one step.
double naiveLag(const Series& series);

/// The seasonal naive forecast: the latest reading at the same point of the season, as a random walk between seasons.
Bands forecastNaively(const Series& series, const Vector& positions, double level);

}  // namespace credence::forecast
