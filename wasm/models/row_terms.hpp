#pragma once

#include "models/model.hpp"

/// Two other ways to fill in the terms of a run of rows, whose first linear argument has these sds.
namespace credence {

/// The family's terms, averaged over that argument's normal uncertainty.
RowTerms averagedTerms(const Likelihood& likelihood, RowRange range, Matrix linear, const VectorView& shared,
                       const Vector& sds);

/// With the products of each row's slopes as its curvatures.
RowTerms scoreProducts(const Likelihood& likelihood, RowRange range, const Matrix& linear, const VectorView& shared,
                       const Vector& sds);

}  // namespace credence
