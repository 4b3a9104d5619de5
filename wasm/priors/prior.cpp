#include "priors/prior.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "kernels/gram.hpp"
#include "kernels/products.hpp"
#include "priors/confounding.hpp"
#include "priors/selection.hpp"

namespace credence {
namespace {

constexpr double kInterceptSd = 2.5;

/// Where the default prior expects the linear predictor to be, and its unit.
struct Location {
  double centre = 0;
  double unit = 1;
};

Location locateResponse(const Recipe& recipe, const Design& design, bool centred, bool needsUnit) {
  const Link link = familyNamed(recipe.family).link();
  if (link == Link::logit) {
    const double trials = design.trials.sum();
    const double successes = design.y.sum();
    return {.centre =
                std::log((successes + 0.5) / (trials - successes + 0.5)) - design.trials.dot(design.offset) / trials};
  }
  if (link == Link::log) {
    const double largest = design.offset.maxCoeff();
    return {.centre = std::log((design.y.sum() + 0.5) / (design.offset.array() - largest).exp().sum()) - largest};
  }
  const Eigen::ArrayXd response = design.y - design.offset;
  const double mean = response.mean();
  const double range = response.maxCoeff() - response.minCoeff();
  if (needsUnit && range <= 4 * std::numeric_limits<double>::epsilon() * std::abs(mean)) {
    throw Error("constant-response",
                "The response " + recipe.response + " is constant over the rows used, so there is nothing to explain.");
  }
  const auto rows = static_cast<double>(response.size());
  const double unit = std::sqrt(centred ? (response - mean).square().sum() / (rows - 1) : response.square().mean());
  if (needsUnit && !std::isnormal(unit)) {
    throw Error("out-of-range", "The response " + recipe.response + " is too large or small to square. Rescale it.");
  }
  return {mean, unit};
}

/// How much each row counts towards a predictor's distribution; empty if all count equally.
Vector rowWeights(const Recipe& recipe, const Design& design) {
  Vector weights = design.trials;
  if (familyNamed(recipe.family).link() == Link::log && !recipe.offsets.empty()) {
    weights.array() *= (design.offset.array() - design.offset.maxCoeff()).exp();
  }
  return weights.minCoeff() < weights.maxCoeff() ? weights : Vector();
}

/// A name's parts between colons, without backticks.
std::vector<std::string> partsOf(const std::string& name) {
  std::vector<std::string> parts(1);
  for (const char letter : name) {
    if (letter == ':') parts.emplace_back();
    if (letter != ':' && letter != '`') parts.back() += letter;
  }
  return parts;
}

bool isSameName(const std::string& a, const std::string& b) {
  return std::ranges::is_permutation(partsOf(a), partsOf(b));
}

/// The prior that the user set on each design column, if any. A coefficient's own prior wins over its term's.
std::vector<std::optional<NormalPrior>> ownPriors(const Recipe& recipe, const PriorOptions& options) {
  std::vector<std::optional<NormalPrior>> priors(recipe.columnNames.size());
  if (options.variance) std::ranges::fill(priors, NormalPrior{.sd = std::sqrt(*options.variance)});
  std::vector<bool> isNamed(priors.size());
  for (const NormalPrior& prior : options.terms) {
    bool found = false;
    for (std::size_t j = 0; j < priors.size(); ++j) {
      const bool named = isSameName(recipe.columnNames[j], prior.name);
      if (!named && !isSameName(recipe.columnTerms[j], prior.name)) continue;
      if (named || !isNamed[j]) priors[j] = prior;
      isNamed[j] = isNamed[j] || named;
      found = true;
    }
    if (!found) {
      throw Error("invalid-option", "prior.terms names " + prior.name + ", which is not in the model. It has " +
                                        formatList(recipe.columnNames, 12) + ".");
    }
  }
  if (options.intercept) {
    if (!recipe.hasIntercept) throw Error("invalid-option", "prior.intercept is set, but the model has no intercept.");
    priors[0] = options.intercept;
  }
  return priors;
}

ScalePrior scalePrior(const Recipe& recipe, const PriorOptions& options, double unit) {
  const std::string name = familyNamed(recipe.family).scaleName();
  const auto requireScale = [&](bool isSet, const std::string& option, const std::string& scale) {
    if (isSet && name != scale) {
      throw Error("invalid-option", option + " is set, but a " + recipe.family + " model has no " + scale + ".");
    }
  };
  requireScale(options.noiseVariance.has_value(), "noiseVariance", "sigma");
  requireScale(options.sigma.has_value(), "prior.sigma", "sigma");
  requireScale(options.overdispersion.has_value(), "prior.overdispersion", "overdispersion");
  if (options.noiseVariance && options.sigma) {
    throw Error("invalid-option", "prior.sigma and noiseVariance are both set. Known noise needs no prior.");
  }
  if (options.noiseVariance) return {.known = std::sqrt(*options.noiseVariance)};
  if (name.empty()) return {};
  return {.mean = options.sigma.value_or(options.overdispersion.value_or(unit))};
}

/// Maps the working weights to the user's coefficients, which have their intercept at x = 0.
Matrix reportingMap(const Basis& basis, const Selection& selection) {
  Matrix map = Matrix::Zero(basis.centre.size(), static_cast<Index>(basis.columns.size()));
  for (Index k = 0; const Index column : basis.columns) {
    map.col(k) = (column == kOnes ? 1 : -basis.centre[column]) * selection.constantWeights;
    if (column != kOnes) map(column, k) += 1;
    ++k;
  }
  return pickRows(map, selection.reported);
}

/// Any rotation keeps u ~ N(0, I). One that makes the columns orthogonal saves the digits that Newton's method would
/// lose to nearly collinear columns under a wide prior of the user's own.
void rotateIfIllConditioned(const Matrix& root, const std::vector<Index>& coordinates, Basis& basis) {
  constexpr int kDigits = 9;
  const Matrix transform = basis.transform(Eigen::placeholders::all, coordinates);
  Matrix columns = multiply(root, transform);
  Matrix precision = Matrix::Identity(columns.cols(), columns.cols());
  addSymmetricProduct(columns, columns, precision);
  if (accurateCholesky(precision, kDigits)) return;
  basis.transform(Eigen::placeholders::all, coordinates) = multiply(transform, orthogonalise(columns));
}

/// Puts together the columns that multiply the same blocks, after those of fewer blocks. Made orthonormal in that
/// order, a term's coordinates do not depend on how the others are written.
void sortByBlocks(const BalancedExperiment& balanced, std::vector<Index>& columns) {
  std::map<std::vector<Index>, Index> firstWith;
  for (const Index j : columns) firstWith.try_emplace(balanced.blocksOf[j], j);
  std::ranges::sort(columns, {}, [&](Index j) {
    return std::array{std::ssize(balanced.blocksOf[j]), firstWith[balanced.blocksOf[j]], j};
  });
}

/// `common` has all that the terms share.
std::vector<WidenableTerm> termsOf(const BalancedExperiment& balanced, const Selection& selection,
                                   const WidenableTerm& common) {
  std::vector<WidenableTerm> terms;
  for (std::size_t k = 0; k < selection.slopes.size(); ++k) {
    const std::vector<Index>& blocks = balanced.blocksOf[selection.slopes[k]];
    if (k == 0 || blocks != balanced.blocksOf[selection.slopes[k - 1]]) {
      WidenableTerm& term = terms.emplace_back(common);
      term.first += static_cast<Index>(k);
      term.isDiscrete = balanced.isAllDiscrete(blocks);
      term.isInteraction = blocks.size() > 1;
    }
    ++terms.back().count;
  }
  return terms;
}

}  // namespace

void Prior::widen(const Vector& widths, double factor) {
  const Vector before = rowSquares(basis.reported).cwiseSqrt();
  basis.transform *= (factor * widths).asDiagonal();
  basis.reported *= (factor * widths).asDiagonal();
  const Vector after = rowSquares(basis.reported).cwiseSqrt();
  for (Index k = 0; k < before.size(); ++k) {
    PriorSummary& summary = summaries[k];
    const double unwidened = factor * summary.sd;
    summary.sd *= hasIntercept && k == 0 ? factor * widths[0] : after[k] / before[k];
    if (summary.sd > 1.001 * unwidened) summary.widenedFrom = unwidened;
  }
}

Prior buildPrior(const LearntDesign& learnt, const Geometry& observed, const PriorOptions& options) {
  const Recipe& recipe = learnt.recipe;
  const Design& design = learnt.design;
  const std::vector<std::optional<NormalPrior>> set = ownPriors(recipe, options);
  std::vector<Index> own;
  std::vector<Index> candidates;
  for (Index j = recipe.hasIntercept ? 1 : 0; j < design.x.cols(); ++j) (set[j] ? own : candidates).push_back(j);

  const BalancedExperiment balanced =
      options.variance ? BalancedExperiment{observed} : balance(learnt, observed, rowWeights(recipe, design));
  sortByBlocks(balanced, candidates);
  Selection selection = selectColumns(balanced.geometry, recipe, candidates);
  selection.reported.insert(selection.reported.end(), own.begin(), own.end());
  std::ranges::sort(selection.reported);
  if (selection.reported.empty()) throw Error("empty-model", "The model has no coefficient to estimate. Add a term.");

  const bool needsUnit = !options.variance || !(options.noiseVariance || options.sigma);
  const Location location = locateResponse(recipe, design, selection.centred || options.variance, needsUnit);
  Prior prior{.scale = scalePrior(recipe, options, location.unit),
              .notes = describeDropped(balanced.geometry, recipe, selection.dropped),
              .hasIntercept = recipe.hasIntercept};

  // The working columns are the ones, then the default prior's slopes, then those with priors of their own.
  Basis& basis = prior.basis;
  const bool hasOwnIntercept = recipe.hasIntercept && set[0];
  const bool centred = selection.centred && !options.variance;
  basis.centre = centred ? (hasOwnIntercept ? observed : balanced.geometry).means() : Vector::Zero(design.x.cols());
  if (selection.centred) basis.columns.push_back(kOnes);
  basis.columns.insert(basis.columns.end(), selection.slopes.begin(), selection.slopes.end());
  basis.columns.insert(basis.columns.end(), own.begin(), own.end());

  const auto size = static_cast<Index>(basis.columns.size());
  basis.transform = Matrix::Zero(size, size);
  basis.shift = Vector::Zero(size);
  const NormalPrior intercept =
      hasOwnIntercept ? *set[0] : NormalPrior{.mean = location.centre, .sd = kInterceptSd * location.unit};
  const Index slopes = selection.spread.cols();
  const Index first = selection.centred ? 1 : 0;
  std::vector<Index> fixedCoordinates;
  for (Index k = 0; k < size; ++k) {
    const NormalPrior normal = basis.columns[k] == kOnes ? intercept : set[basis.columns[k]].value_or(NormalPrior{});
    basis.shift[k] = normal.mean;
    basis.transform(k, k) = normal.sd;
    if (k >= first + slopes || (k < first && slopes == 0)) fixedCoordinates.push_back(k);
  }
  const double slopeSd = location.unit * std::min(1.0, 3 / std::sqrt(static_cast<double>(slopes)));
  basis.transform.block(first, first, slopes, slopes) = slopeSd * invertUpper(selection.spread);
  if (options.widen) {
    prior.widenable = termsOf(balanced, selection,
                              {.first = first,
                               .sd = slopeSd,
                               .intercept = first - 1,
                               .interceptSd = intercept.sd,
                               .mayWidenIntercept = selection.centred && !hasOwnIntercept});
  }
  const double scale = prior.widenable.empty() ? options.scale : 1;
  basis.transform *= scale;

  const double observations = design.trials.sum();
  Notes notes = describeConfounded(observed, recipe, selection.reported, observations);
  if (!own.empty()) {
    if (notes.empty() && slopes > 0) notes = describeEntangled(observed, recipe, selection.reported);
    // The exact Gaussian method has its own, more accurate way with such columns.
    if (recipe.family != "gaussian") {
      const Matrix root = std::sqrt(design.x.rows()) * observed.root(basis.columns, centred);
      rotateIfIllConditioned(root, fixedCoordinates, basis);
    }
  }
  prior.notes.insert(prior.notes.end(), notes.begin(), notes.end());

  const Matrix map = reportingMap(basis, selection);
  basis.reported = multiply(map, basis.transform);
  basis.reportedShift = map * basis.shift;
  basis.constraints = learnConstraints(observed, balanced, recipe, candidates, selection.centred, observations);
  prior.rowFacts = learnRowFacts(observed, design, basis, selection.reported);
  for (Index k = 0; const Index column : selection.reported) {
    const std::string& name = recipe.columnNames[column];
    basis.names.push_back(name == familyNamed(recipe.family).scaleName() ? "`" + name + "`" : name);
    const bool isIntercept = recipe.hasIntercept && column == 0;
    prior.summaries.push_back({.name = basis.names.back(),
                               .distribution = "normal",
                               .mean = isIntercept ? intercept.mean : basis.reportedShift[k],
                               .sd = isIntercept ? intercept.sd * scale : basis.reported.row(k).norm(),
                               .isDefault = !set[column]});
    ++k;
  }
  if (prior.scale.isFree()) {
    prior.summaries.push_back({familyNamed(recipe.family).scaleName(), "exponential", prior.scale.mean,
                               prior.scale.mean, !options.sigma && !options.overdispersion});
  }
  return prior;
}

}  // namespace credence
