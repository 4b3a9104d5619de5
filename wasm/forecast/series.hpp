#pragma once

#include <optional>
#include <string>

#include "core/messages.hpp"
#include "forecast/seasons.hpp"
#include "forecast/time_axis.hpp"

namespace credence::forecast {

constexpr Index kFewestTimes = 6;
constexpr Index kMostReadings = 500'000;

/// Two columns of the user's table, and how to forecast them.
struct Request {
  std::string timeName;
  std::string valueName;
  Vector time;
  Vector value;
  bool isDate = false;
  std::optional<double> period;
  double horizon = 0;
  double level = 0.95;
  double seed = 1;

  void fields(auto&& field) {
    field("timeName", timeName);
    field("valueName", valueName);
    field("time", time);
    field("value", value);
    field("isDate", isDate);
    field("period", period);
    field("horizon", horizon);
    field("level", level);
    field("seed", seed);
  }
};

/// Drops incomplete rows and sorts the rest, so that row order cannot change a result.
Request tidy(Request request, Notes& notes);

/// Whether the first `count` readings of a tidy request are neither too few nor constant.
bool canLearnFrom(const Request& request, Index count);

/// The readings that a forecast learns from.
struct Series {
  /// Takes the first `count` readings of a tidy request. Refuses a series that is too short or constant.
  Series(const Request& request, Index count);

  TimeAxis axis;
  /// In steps; the last is 0.
  Vector position;
  Vector value;
  Notes notes;
  Seasons seasons;
};

}  // namespace credence::forecast
