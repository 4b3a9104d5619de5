#pragma once

#include <optional>
#include <string>

#include "design/levels.hpp"

/// What the labels of a response mean.
namespace credence {

/// The distinct values in the kept rows, sorted, with "Yes" and "yes" as one. It stops once it has more than `most`.
Levels distinctValues(const Value& value, const RowScreen& screen, std::size_t most);

/// Both values of a yes-or-no response that may show only one. `event` is empty unless the user gave it.
Levels completePair(const Levels& values, const std::string& event);

/// From lowest to highest, if they are steps of a scale that people know or are numbered in one way.
std::optional<Levels> inOrderOfScale(const Levels& labels);

/// The value of a status column which says that the event happened, if that is clear. It need not occur.
std::optional<std::string> eventAmong(const Levels& values);

}  // namespace credence
