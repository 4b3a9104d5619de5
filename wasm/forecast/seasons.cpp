#include "forecast/seasons.hpp"

#include <algorithm>
#include <cmath>

namespace credence::forecast {
namespace {

constexpr double kShortestPeriod = 2 - 1e-9;
/// With fewer cycles than this, a season cannot be told from the trend.
constexpr double kFewestCycles = 1.5;
constexpr int kMostHarmonics = 12;

/// Leaves out the frequencies that a shorter season already has, such as the week's seventh, which is the day.
Season makeSeason(const std::string& name, double period, int mostHarmonics, const Seasons& shorter) {
  Season season{name, period, {}};
  for (int k = 1; k <= mostHarmonics && period / k >= kShortestPeriod; ++k) {
    const auto hasIt = [&](const Season& other) {
      return std::abs(std::remainder(k * other.period / period, 1)) < 1e-9;
    };
    if (std::ranges::none_of(shorter, hasIt)) season.harmonics.push_back(k);
  }
  return season;
}

double givenInSteps(const TimeAxis& axis, double period) {
  // Nobody who gives 12 for monthly decimal years means a cycle of twelve years.
  const bool countsSteps = axis.isDate() || period == std::round(axis.stepsPerYear());
  const double steps = countsSteps ? period : period / axis.stepLength();
  if (steps >= kShortestPeriod) return steps;
  throw Error("invalid-option", "The period must span at least two steps of the series, but it is " +
                                    formatNumber(period) + " and a step is " + (axis.isDate() ? "1" : axis.stepName()) +
                                    ". Give a longer one, or choose no season.");
}

Note tooShortFor(const std::string& season, double period, double span) {
  return {"season-too-long", "The series covers " + formatNumber(span, 6) + " steps, too few to learn " + season +
                                 ", which takes " + formatNumber(std::ceil(kFewestCycles * period), 6) +
                                 ". The forecast leaves that season out."};
}

}  // namespace

Seasons chooseSeasons(const TimeAxis& axis, double span, std::optional<double> givenPeriod, Notes& notes) {
  Seasons seasons;
  const std::size_t notesBefore = notes.size();
  if (givenPeriod == 0) return seasons;
  if (givenPeriod) {
    const double period = givenInSteps(axis, *givenPeriod);
    if (span >= kFewestCycles * period) return {makeSeason("given", period, kMostHarmonics, seasons)};
    notes.push_back(tooShortFor("a period of " + formatNumber(*givenPeriod, 6), period, span));
    return seasons;
  }
  if (axis.stepsPerYear() == 0) {
    notes.push_back(
        {"no-period", "The times are plain numbers, so no season is assumed. If the series repeats, give its period."});
  }
  const auto consider = [&](const std::string& name, double period, int mostHarmonics) {
    if (period < kShortestPeriod) return;
    if (span >= kFewestCycles * period) {
      seasons.push_back(makeSeason(name, period, mostHarmonics, seasons));
    } else if (seasons.empty() && notes.size() == notesBefore) {
      notes.push_back(tooShortFor("a season of one " + name, period, span));
    }
  };
  consider("day", axis.stepsPerDay(), 10);
  // Where days have different hours, the week must hold their shapes too.
  consider("week", axis.stepsPerWeek(), seasons.empty() ? 32 : 16);
  consider("month", axis.stepsPerMonth(), 2);
  // Time grows with the square of the number of harmonics, so the year gets fewer beside other seasons.
  consider("year", axis.stepsPerYear(), kMostHarmonics - 4 * static_cast<int>(seasons.size()));
  return seasons;
}

}  // namespace credence::forecast
