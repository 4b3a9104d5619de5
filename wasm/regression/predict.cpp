#include "regression/predict.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "design/extent.hpp"
#include "kernels/count_quantiles.hpp"
#include "kernels/quantiles.hpp"
#include "kernels/simd.hpp"
#include "kernels/special.hpp"

namespace credence {
namespace {

constexpr Index kNumbers = sizeof(RowPrediction) / sizeof(double);

/// Each value's place among `bins` even bins over the values' range.
Eigen::ArrayXi binsOf(const VectorView& values, Index bins) {
  const double lowest = values.minCoeff();
  const double range = values.maxCoeff() - lowest;
  if (!std::isnormal(range)) return Eigen::ArrayXi::Zero(values.size());
  const double perUnit = (static_cast<double>(bins) - 1e-6) / range;
  // Not Eigen's cast: Emscripten's version of the SSE instruction behind it rounds where it should truncate.
  return values.unaryExpr([&](double value) { return static_cast<int>((value - lowest) * perUnit); });
}

/// Merges points with nearly the same η and scale, keeping each group's mean and variance. The more the noise hides
/// their differences, the fewer groups are needed.
Mixture mergeAlike(const RowPoints& points, const Vector& means, const Vector& variances, double latentShare) {
  constexpr Index kScaleBins = 5;
  const auto etaBins = static_cast<Index>(2 + 96 * (latentShare < 1 ? latentShare : 1));
  const Eigen::ArrayXi bins = binsOf(points.eta, etaBins) * kScaleBins + binsOf(points.logScales, kScaleBins);
  Eigen::Array3Xd sums = Eigen::Array3Xd::Zero(3, etaBins * kScaleBins);
  for (Index i = 0; i < means.size(); ++i) {
    const double shift = means[i] - means[0];
    sums.col(bins[i]) += points.weights[i] * Eigen::Array3d(1, shift, variances[i] + square(shift));
  }
  const Index count = (sums.row(0) > 1e-12).count();
  Mixture merged{Vector(count), Vector(count), Vector(count)};
  for (Index k = 0; const auto& sum : sums.colwise()) {
    if (!(sum[0] > 1e-12)) continue;
    merged.weights[k] = sum[0];
    merged.means[k] = means[0] + sum[1] / sum[0];
    merged.variances[k++] = std::max(sum[2] / sum[0] - square(sum[1] / sum[0]), 0.0);
  }
  return merged;
}

}  // namespace

PredictJob::PredictJob(Input input)
    : input_(std::move(input)),
      family_(input_.state.family()),
      levels_{Level((1 - input_.level) / 2), Level((1 + input_.level) / 2)},
      rows_(input_.state, input_.data, input_.withResponse),
      posterior_(input_.state),
      job_("Predicting", rows_.data.z.rows(), posterior_.costPerRow(), kNumbers,
           [this](RowRange range, const Eigen::Ref<Matrix>& out) { predictRows(range, out); }) {
  begin(&job_);
}

PredictionResult PredictJob::result() const {
  PredictionResult result{rows_.scatter(job_.table()), rows_.skipped, rows_.notes};
  const Notes far = noteExtrapolation(input_.state.recipe, input_.data, rows_.rows);
  result.notes.insert(result.notes.end(), far.begin(), far.end());
  const Index wild =
      family_.link() == Link::log ? (job_.table().row(1).array() > 2 * job_.table().row(0).array()).count() : 0;
  if (wild > 0) {
    result.notes.push_back({"uncertain-mean", "In " + formatCount(wild) + (wild == 1 ? " row" : " rows") +
                                                  " the expected count is "
                                                  "uncertain by orders of magnitude, so its mean and sd rest on a "
                                                  "remote tail. Go by the intervals instead."});
  }
  return result;
}

void PredictJob::predictRows(RowRange range, Eigen::Ref<Matrix> out) const {
  const auto write = [&](Index row, RowPrediction prediction) {
    prediction.observed = rows_.data.y[row] / rows_.data.trials[row];
    std::ranges::copy(std::bit_cast<std::array<double, kNumbers>>(prediction), &out(0, row - range.first));
  };
  if (posterior_.isNormalMixture()) {
    const Vector noiseVariances = (2 * posterior_.noise().logSigmas).array().exp();
    posterior_.forEachMixture(
        rows_.data, range, [&](Index row, const Mixture& eta) { write(row, fromMixture(row, eta, noiseVariances)); });
  } else {
    posterior_.forEachPoints(rows_.data, range,
                             [&](Index row, const RowPoints& points) { write(row, fromPoints(row, points)); });
  }
}

RowPrediction PredictJob::fromMixture(Index row, const Mixture& eta, const Vector& noiseVariances) const {
  const Mixture observation{eta.weights, eta.means, eta.variances + noiseVariances};
  const Observations& data = rows_.data;
  double logDensity =
      input_.withResponse ? posterior_.noise().logExpectation(observation.normalLogDensities(data.y[row])) : 0;
  if (std::isnan(logDensity)) {
    logDensity =
        posterior_.spectrum().logDensityOfNew(posterior_.loadingsOf(data, row), data.y[row] - data.offset[row]);
  }
  return {.mean = eta.mean(),
          .latentSd = std::sqrt(eta.variance()),
          .meanLower = eta.normalQuantile(levels_[0]),
          .meanUpper = eta.normalQuantile(levels_[1]),
          .sd = std::sqrt(observation.variance()),
          .lower = observation.normalQuantile(levels_[0]),
          .upper = observation.normalQuantile(levels_[1]),
          .logDensity = logDensity};
}

RowPrediction PredictJob::fromPoints(Index row, const RowPoints& points) const {
  const auto& sample = input_.state.posterior.sample;
  const double trials = std::max(rows_.data.trials[row], 1.0);
  const Vector means = family_.means(points.eta);
  const Vector variances = family_.variances(means, points.logScales);
  RowPrediction result{.mean = points.weights.dot(means)};
  const double latentVariance = points.weights.dot((means.array() - result.mean).square().matrix());
  result.latentSd = std::sqrt(latentVariance);
  result.sd = std::sqrt(latentVariance + points.weights.dot(variances) / trials);
  result.mcse = sample ? sample->meanError(means, result.mean) : input_.logWeightSd * result.latentSd;

  const Vector ends = family_.means(
      sample ? weightedQuantiles(points.eta, points.weights, {levels_[0].probability, levels_[1].probability})
             : Vector(points.etaMean + points.etaSd * Eigen::Array2d(levels_[0].z, levels_[1].z)));
  result.meanLower = ends[0];
  result.meanUpper = ends[1];

  if (family_.link() == Link::logit && trials == 1) {
    result.lower = 1 - result.mean < levels_[0].probability ? 1 : 0;
    result.upper = 1 - result.mean < levels_[1].probability ? 1 : 0;
  } else {
    const Mixture merged = mergeAlike(points, trials * means, trials * variances, result.latentSd / result.sd);
    const auto [lower, upper] = family_.link() == Link::identity
                                    ? std::array{merged.normalQuantile(levels_[0]), merged.normalQuantile(levels_[1])}
                                    : countQuantiles(merged, levels_);
    result.lower = lower / trials;
    result.upper = family_.link() == Link::logit ? std::min(upper / trials, 1.0) : upper;
  }
  if (input_.withResponse) {
    const Vector each = family_.logDensities(rows_.data.y[row], rows_.data.trials[row], points.eta, points.logScales);
    result.logDensity = logWeightedSumExp(each, points.weights);
  }
  return result;
}

}  // namespace credence
