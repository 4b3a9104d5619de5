#include "models/row_terms.hpp"

#include <limits>

#include "kernels/gram.hpp"
#include "kernels/quadrature.hpp"

namespace credence {
namespace {

/// The largest sd of η that a row is averaged over. Where a level has no events the likelihood is a wall on one side,
/// which a few nodes far apart cannot follow.
double widestAveraged(Link link) {
  if (link == Link::identity) return std::numeric_limits<double>::infinity();
  return link == Link::log ? 3 : 8;
}

}  // namespace

RowTerms averagedTerms(const Likelihood& likelihood, RowRange range, Matrix linear, const VectorView& shared,
                       const Vector& sds) {
  const Vector centres = linear.col(0);
  const double widest = widestAveraged(likelihood.entry->link);
  RowTerms sum;
  RowTerms each;
  for (const Node& node : kFiveNodes) {
    linear.col(0) = centres + node.z * sds.cwiseMin(widest);
    likelihood.family->expand({likelihood.responses, range}, linear, shared, Order::curvature, each);
    sum.value += node.weight * each.value;
    for (const auto part : {&RowTerms::slopes, &RowTerms::curvatures, &RowTerms::sharedCurvatures}) {
      if (&node == kFiveNodes.data()) (sum.*part).setZero((each.*part).rows(), (each.*part).cols());
      sum.*part += node.weight * each.*part;
    }
  }
  return sum;
}

RowTerms scoreProducts(const Likelihood& likelihood, RowRange range, const Matrix& linear, const VectorView& shared,
                       const Vector& sds) {
  const ResponseRun rows{likelihood.responses, range};
  RowTerms terms;
  likelihood.family->expand(rows, linear, shared, Order::curvature, terms);
  // Fitting shrinks a row's residual by its leverage. That share of its variance is taken from the model instead, or a
  // level with one row would seem to be known exactly.
  const Eigen::ArrayXd curvatures = terms.curvatures.col(0).cwiseMax(0);
  const Vector absorbed = (curvatures * sds.array().square()).min(1) * curvatures * rows.of(rows.all.weights).array();
  const Index arguments = terms.slopes.cols();
  for (Index a = 0; a < linear.cols(); ++a) {
    for (Index b = a; b < arguments; ++b)
      terms.curvatures.col(a * arguments + b) = terms.slopes.col(a).cwiseProduct(terms.slopes.col(b));
  }
  terms.curvatures.col(0) += absorbed;
  terms.sharedCurvatures = gramOf(terms.slopes.rightCols(shared.size()));
  return terms;
}

}  // namespace credence
