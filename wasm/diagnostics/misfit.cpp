#include "diagnostics/misfit.hpp"

#include <cmath>

#include "design/histogram.hpp"
#include "design/sample.hpp"
#include "diagnostics/outliers.hpp"
#include "diagnostics/runs.hpp"
#include "diagnostics/spread.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

/// A statistic of the data beside the same statistic of the simulated sets.
struct Contrast {
  double observed;
  double expected;
  /// Several statistics are tried on every fit, so a finding must be far past chance to be worth a note.
  bool isClear;
};

using Statistic = double (*)(const SortedRows& data, const VectorView& y);

Contrast contrast(const SortedRows& data, Statistic statistic) {
  constexpr double kClearSds = 3.5;
  Vector simulated(data.simulated.cols());
  for (Index draw = 0; draw < simulated.size(); ++draw) simulated[draw] = statistic(data, data.simulated.col(draw));
  const double observed = statistic(data, data.observed);
  const double expected = simulated.mean();
  const bool isOutside = observed > simulated.maxCoeff() || observed < simulated.minCoeff();
  return {observed, expected,
          isOutside && std::abs(observed - expected) > kClearSds * spreadAbout(simulated, expected)};
}

double binnedChiSquare(const SortedRows& data, const VectorView& y) {
  return data.binMeans(y - data.fitted).cwiseQuotient(data.binErrors()).squaredNorm();
}

double meanSquare(const SortedRows& data, const VectorView& y) { return data.standardised(y).array().square().mean(); }

double skewness(const SortedRows& data, const VectorView& y) {
  return data.standardised(y).array().cube().mean() / std::pow(meanSquare(data, y), 1.5);
}

/// The log ratio of the residuals' size in the upper half of the bins to that in the lower half.
double spreadTrend(const SortedRows& data, const VectorView& y) {
  const Vector sizes = data.binMeans(data.standardised(y).cwiseAbs());
  const Index half = sizes.size() / 2;
  return half == 0 ? 0 : std::log(sizes.tail(half).sum() / sizes.head(half).sum());
}

double shareOfZeros(const SortedRows& /*data*/, const VectorView& y) { return (y.array() == 0).cast<double>().mean(); }

std::string percent(double share) { return formatNumber(100 * share, share < 0.995 ? 2 : 3) + "%"; }

void checkMean(const SortedRows& data, Notes& notes) {
  const Contrast pattern = contrast(data, binnedChiSquare);
  // Scatter that the family does not allow for would otherwise pass for a pattern.
  const double scatter = std::max(1.0, meanSquare(data, data.observed));
  if (!pattern.isClear || pattern.observed < 2 * scatter * pattern.expected) return;
  notes.push_back({"residual-pattern",
                   "The model runs too high for some fitted values and too low for others. Try a curve such as "
                   "poly(x, 2), a transform such as log(x), or an interaction."});
}

void checkDispersion(const SortedRows& data, const std::string& family, Notes& notes) {
  const Contrast variance = contrast(data, meanSquare);
  const double ratio = variance.observed / variance.expected;
  // A row with leverage h pulls the fit to itself, which leaves it (1 − h) / (1 + h) of the predictive variance.
  const double ofFittedRows = 1 - 2 * data.latentShares.mean();
  if (!variance.isClear || (ratio > 0.8 * ofFittedRows && ratio < 1.25)) return;
  const std::string found = "The residuals have " + formatNumber(ratio, ratio < 99 ? 2 : 6) +
                            " times the variance that the model expects, so its intervals are too ";
  if (ratio < 1) {
    notes.push_back({"underdispersion", found + "wide."});
    return;
  }
  notes.push_back({"overdispersion", found + (family == "poisson" ? "narrow. Try the negbinomial family."
                                                                  : "narrow. A predictor may be missing.")});
}

void checkZeros(const SortedRows& data, Notes& notes) {
  const Contrast zeros = contrast(data, shareOfZeros);
  if (!zeros.isClear || std::abs(zeros.observed - zeros.expected) < 0.02) return;
  notes.push_back({"zeros", percent(zeros.observed) + " of the counts are zero, where the model expects " +
                                percent(zeros.expected) + ". Zeros may have a cause of their own: try a yes-or-no " +
                                "model of whether the count is above zero."});
}

std::string adviceOn(const SortedRows& data, bool logHelps) {
  return logHelps && data.observed.minCoeff() > 0 ? " Try modelling the log of the response."
                                                  : " Treat the intervals for new observations as rough.";
}

void checkSpread(const SortedRows& data, const Predictors& predictors, Notes& notes) {
  const Contrast trend = contrast(data, spreadTrend);
  const double excess = trend.observed - trend.expected;
  const bool followsFit = trend.isClear && std::abs(excess) > std::log(1.3);
  const std::optional<std::string> found = followsFit
                                               ? formatNumber(std::exp(std::abs(excess)), 2) + " times as large at " +
                                                     (excess > 0 ? "high" : "low") + " fitted values"
                                               : findSpreadAlong(data, predictors);
  if (!found) return;
  const bool logHelps = followsFit && excess > 0 && data.observed.minCoeff() > 0;
  notes.push_back({"uneven-spread", "The residuals are " + *found +
                                        ", which the model does not allow for. So the intervals of its coefficients, "
                                        "and not only those of its predictions, can be too narrow or too wide." +
                                        (logHelps ? adviceOn(data, true) : "")});
}

void checkNoiseShape(const SortedRows& data, Notes& notes) {
  const Contrast skew = contrast(data, skewness);
  if (const double excess = skew.observed - skew.expected; skew.isClear && std::abs(excess) > 0.5) {
    notes.push_back({"skewed-residuals", std::string("The residuals have a longer tail ") +
                                             (excess > 0 ? "above" : "below") + " the fit than the model allows for." +
                                             adviceOn(data, excess > 0)});
  }
  const double negative = (data.simulated.array() < 0).cast<double>().mean();
  const bool isSurprising = negative * static_cast<double>(data.observed.size()) > 7;
  if (data.observed.minCoeff() >= 0 && negative > 0.02 && isSurprising) {
    notes.push_back({"impossible-values", "No observation is below zero, but " + percent(negative) +
                                              " of the simulated ones are." + adviceOn(data, true)});
  }
}

/// Counts and shares of trials repeat themselves from one replicate to another. Measurements do not, zeros apart.
bool repeatsValues(const Matrix& simulated) {
  constexpr Index kRowsTried = 100;
  for (Index row = 0; row < simulated.rows(); row += 1 + (simulated.rows() / kRowsTried)) {
    const Runs runs(simulated.row(row).transpose());
    for (Index run = 0; run < runs.count(); ++run) {
      if (runs.size(run) > 1 && runs.levels()[run] != 0) return true;
    }
  }
  return false;
}

}  // namespace

Notes findMisfits(const SortedRows& data, const Predictors& predictors) {
  // Which checks make sense follows from what the model simulates, so a new family needs no case here.
  const bool isWhole = allWhole(Eigen::Map<const Vector>(data.simulated.data(), data.simulated.size()));
  const bool isYesOrNo = isWhole && std::max(data.simulated.maxCoeff(), data.observed.maxCoeff()) <= 1;
  Notes notes;
  checkMean(data, notes);
  if (!isYesOrNo) checkDispersion(data, predictors.recipe.family, notes);
  if (isWhole && !isYesOrNo) checkZeros(data, notes);
  if (!isWhole && !repeatsValues(data.simulated)) {
    checkSpread(data, predictors, notes);
    checkNoiseShape(data, notes);
    if (const auto outliers = findOutliers(data, predictors)) notes.push_back(*outliers);
  }
  return notes;
}

}  // namespace credence
