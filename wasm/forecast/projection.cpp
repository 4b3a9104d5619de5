#include "forecast/projection.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/random.hpp"

namespace credence::forecast {
namespace {

/// The longer the series, the less its scales are in doubt and the more a draw costs. So draws share a fixed budget.
constexpr double kDrawingWork = 6e6;
constexpr double kMostMembers = 128;
constexpr Index kFewestMembers = 3;
constexpr Index kSamplesPerMember = 4;

/// In mirrored pairs, which cancels the part of the sampling error that is linear in the scales.
Matrix mirroredNormals(Random random, Index dimension, Index count) {
  Matrix normals(dimension, count);
  for (Index i = 0; i < count; i += 2) {
    for (double& normal : normals.col(i)) normal = random.normal();
    normals.col(i + 1) = -normals.col(i);
  }
  return normals;
}

/// Ionides' truncated importance weights, adding up to 1.
Vector truncatedWeights(const Vector& logWeights) {
  const double highest = logWeights.maxCoeff();
  Vector weights = logWeights.unaryExpr([&](double logWeight) { return std::exp(logWeight - highest); });
  weights = weights.cwiseMin(weights.mean() * std::sqrt(weights.size()));
  return weights / weights.sum();
}

}  // namespace

Projection::Projection(const Series& series, const Search& search, Vector positions, double seed)
    : series_(&series),
      window_(search.window()),
      structures_(search.result()),
      positions_(std::move(positions)),
      seed_(seed) {}

Round Projection::round() const {
  return members_.empty() ? Round{"Forecasting", static_cast<Index>(structures_.size())} : Round{};
}

std::vector<Projection::Draw> Projection::drawScales(Index block) const {
  const Weighed& fit = structures_[block];
  const double affordable = kDrawingWork / (workPerReading(*series_) * series_->value.size());
  const auto members = static_cast<Index>(fit.weight * std::min(affordable, kMostMembers));
  if (members < kFewestMembers) return {{1, fit.mode.logScales}};

  const Random random(seed_, Stream::forecast, block);
  const Matrix samples =
      Candidate(*series_, fit.structure, window_)
          .sample(fit.mode, mirroredNormals(random, fit.mode.point.size(), kSamplesPerMember * members));
  const Vector weights = truncatedWeights(samples.row(0));
  if (!weights.allFinite()) return {{1, fit.mode.logScales}};
  // Systematic resampling.
  std::vector<Draw> draws;
  double passed = 0;
  for (Index i = 0; i < weights.size(); ++i) {
    const double copies = std::round((passed + weights[i]) * members) - std::round(passed * members);
    passed += weights[i];
    if (copies > 0) draws.push_back({copies / members, samples.col(i).tail(samples.rows() - 1)});
  }
  return draws;
}

/// For each draw: its weight, its means and its sds.
Vector Projection::runBlock(Index block) const {
  const Structure& structure = structures_[block].structure;
  const Vector values = Transform(structure.scale, series_->value).toModel(series_->value);
  const Timeline past = pastTimeline(*series_, structure, values.size());
  const Timeline future = futureTimeline(*series_, structure, positions_);
  const std::vector<Draw> draws = drawScales(block);
  const Index times = positions_.size();
  Matrix packed(1 + 2 * times, std::ssize(draws));
  for (Index column = 0; const auto& [weight, logScales] : draws) {
    const Dynamics dynamics = Dynamics::of(past, logScales);
    Filter filter(dynamics);
    filter.read(past, dynamics, values);
    const std::vector<Moments> predictions = filter.predict(future, Dynamics::of(future, logScales));
    packed(0, column) = weight;
    for (Index t = 0; t < times; ++t) {
      packed(1 + t, column) = predictions[t].mean;
      packed(1 + times + t, column) = std::sqrt(predictions[t].variance * filter.recentVolatility());
    }
    ++column;
  }
  return packed.reshaped();
}

void Projection::absorb(BlockResults results) {
  const Index times = positions_.size();
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (!results[i].allFinite()) {
      throw Error("no-fit", "The forecast lost its precision. Look for a time or value far from all the others.");
    }
    const Matrix packed = results[i].reshaped(1 + 2 * times, results[i].size() / (1 + 2 * times));
    members_.push_back({.transform = Transform(structures_[i].structure.scale, series_->value),
                        .weights = structures_[i].weight * packed.row(0),
                        .means = packed.middleRows(1, times),
                        .sds = packed.bottomRows(times)});
  }
}

Bands Projection::bands(double level) const {
  // A series that keeps touching zero and never crosses it, like rainfall or a count, has a floor there.
  // So has a curved scale, which the search for a quantile can miss by its tolerance.
  const Vector& values = series_->value;
  const bool restsOnZero = values.minCoeff() == 0 && (values.array() == 0).count() > 1;
  Bands bands = mix(members_, level, restsOnZero);
  const auto isRaw = [](const Weighed& fit) { return fit.structure.scale == Scale::kRaw; };
  if (restsOnZero || std::ranges::none_of(structures_, isRaw)) {
    for (Vector* curve : {&bands.median, &bands.lower, &bands.upper}) *curve = curve->cwiseMax(0);
  }
  return bands;
}

Forecaster::Forecaster(const Request& request, Index count)
    : series_(request, count), seed_(request.seed), search_(series_) {
  begin(&search_);
}

Job* Forecaster::after(const Job* finished) {
  return finished == &search_ ? &projection_.emplace(series_, search_, positions_, seed_) : nullptr;
}

}  // namespace credence::forecast
