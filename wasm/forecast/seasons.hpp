#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/messages.hpp"
#include "forecast/time_axis.hpp"

namespace credence::forecast {

struct Season {
  /// "day", "week", "month", "year" or "given".
  std::string name;
  /// In steps.
  double period = 0;
  std::vector<int> harmonics;

  void fields(auto&& field) {
    field("name", name);
    field("period", period);
  }
};

using Seasons = std::vector<Season>;

/// The seasons to try on a series that is `span` steps long, shortest first: the calendar's, or the one given.
/// A given period of zero means none.
Seasons chooseSeasons(const TimeAxis& axis, double span, std::optional<double> givenPeriod, Notes& notes);

}  // namespace credence::forecast
