#include "diagnostics/misfit.hpp"

#include <cmath>

#include "design/sample.hpp"
#include "design/text.hpp"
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
  const double ofFittedRows = 1 - 2 * data.latentShare;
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

void checkNoiseShape(const SortedRows& data, Notes& notes) {
  const bool isPositive = data.observed.minCoeff() > 0;
  const auto advice = [&](bool logHelps) {
    return std::string(logHelps && isPositive ? " Try modelling the log of the response."
                                              : " Treat the intervals for new observations as rough.");
  };
  if (const Contrast trend = contrast(data, spreadTrend); trend.isClear && std::abs(trend.observed) > std::log(1.3)) {
    notes.push_back({"uneven-spread", "The residuals are " + formatNumber(std::exp(std::abs(trend.observed)), 2) +
                                          " times as large at " + (trend.observed > 0 ? "high" : "low") +
                                          " fitted values, but the model assumes one spread." +
                                          advice(trend.observed > 0)});
  }
  if (const Contrast skew = contrast(data, skewness); skew.isClear && std::abs(skew.observed) > 0.5) {
    notes.push_back(
        {"skewed-residuals", std::string("The residuals have a long tail ") + (skew.observed > 0 ? "above" : "below") +
                                 " the fit, but the model assumes symmetric noise." + advice(skew.observed > 0)});
  }
  const double negative = (data.simulated.array() < 0).cast<double>().mean();
  const bool isSurprising = negative * static_cast<double>(data.observed.size()) > 7;
  if (data.observed.minCoeff() >= 0 && negative > 0.02 && isSurprising) {
    notes.push_back({"impossible-values", "No observation is below zero, but " + percent(negative) +
                                              " of the simulated ones are." + advice(true)});
  }
}

void checkOutliers(const SortedRows& data, Notes& notes) {
  // Normal noise puts a row past this in one data set in 200.
  const double limit = -normalQuantile(0.0025 / static_cast<double>(data.rows.size()));
  Vector sizes = data.standardised(data.observed).cwiseAbs();
  const Index count = (sizes.array() > limit).count();
  if (count == 0) return;
  const auto worst = std::ranges::max_element(sizes);
  notes.push_back(
      {"outliers", "The response in " + rowName(static_cast<Index>(data.rows[worst - sizes.begin()])) + " is " +
                       formatNumber(*worst) + " sd from its fitted value" +
                       (count > 1 ? ", and " + formatCount(count - 1) + (count == 2 ? " other is" : " others are") +
                                        " also too far for chance"
                                  : "") +
                       ". Check for a mistake in the data."});
}

}  // namespace

Notes findMisfits(const SortedRows& data, const std::string& family) {
  Notes notes;
  checkMean(data, notes);
  if (family != "bernoulli") checkDispersion(data, family, notes);
  if (family == "poisson" || family == "negbinomial") checkZeros(data, notes);
  if (family == "gaussian") {
    checkNoiseShape(data, notes);
    checkOutliers(data, notes);
  }
  return notes;
}

}  // namespace credence
