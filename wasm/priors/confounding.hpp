#pragma once

#include <vector>

#include "core/messages.hpp"
#include "priors/balanced.hpp"

/// What follows from columns that the data cannot tell apart.
namespace credence {

/// The rules among `columns` that a new row must obey if the data, and not just the prior, are to predict it.
/// `observations` counts a row's trials one by one.
Constraints learnConstraints(const Geometry& observed, const BalancedExperiment& balanced, const Coding& coding,
                             const std::vector<Index>& columns, bool centred, double observations);

Notes describeDropped(const Geometry& balanced, const Coding& coding, const std::vector<Index>& dropped);

/// Notes the columns that only their prior can tell from the others, and every term that they involve.
Notes describeConfounded(const Geometry& observed, const Coding& coding, const std::vector<Index>& reported,
                         double observations);

/// For a model with both default priors and the user's own, which nearly collinear columns tie together.
Notes describeEntangled(const Geometry& observed, const Coding& coding, const std::vector<Index>& reported);

}  // namespace credence
