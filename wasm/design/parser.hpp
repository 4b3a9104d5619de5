#pragma once

#include <string>

#include "design/expression.hpp"

namespace credence {

struct Formula {
  Expression response;
  Expression terms;
};

/// Parses `response ~ terms` with R's precedence.
Formula parseFormula(const std::string& formula);

/// Parses `~ terms`.
Expression parseOneSided(const std::string& formula);

/// Parses what `label` printed.
Expression parseLabel(const std::string& text);

}  // namespace credence
