#pragma once

#include "design/response.hpp"

namespace credence {

/// Settles the family, what it is wrapped in, and the response's levels or event. It refuses what does not go together.
/// Call it once the rows and the recipe's codings are known.
void chooseFamily(const Response& response, const RowScreen& screen, const DesignOptions& options, Recipe& recipe,
                  Notes& notes);

}  // namespace credence
