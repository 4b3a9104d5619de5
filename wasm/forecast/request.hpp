#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/linear_algebra.hpp"
#include "core/messages.hpp"

namespace credence::forecast {

constexpr Index kFewestTimes = 6;
constexpr Index kMostReadings = 500'000;

/// Something that happens on known days, in the past and in the future.
struct Event {
  std::string name;
  /// Days since 1970, ascending.
  Vector days;
  bool isHoliday = false;

  void fields(auto&& field) {
    field("name", name);
    field("days", days);
    field("isHoliday", isHoliday);
  }
};

/// A series from the user's table, and how to forecast it.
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
  bool allowNegative = false;

  /// The predictors' columns: a row for each time, with NaN where one is missing.
  std::vector<std::string> predictorNames;
  Matrix predictors;
  /// Their later values: a row for each of `futureTime` or, without those, for each step.
  Matrix future;
  std::optional<Vector> futureTime;
  std::vector<Event> events;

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
    field("allowNegative", allowNegative);
    field("predictorNames", predictorNames);
    field("predictors", predictors);
    field("future", future);
    field("futureTime", futureTime);
    field("events", events);
  }
};

/// Drops incomplete rows and mistyped times, and sorts the rest, so that row order cannot change a result.
/// If no future is given, the rows after the last reading become it.
Request tidy(Request request, Notes& notes);

inline std::string quoted(const std::string& name) { return '"' + name + '"'; }

}  // namespace credence::forecast
