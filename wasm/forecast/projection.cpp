#include "forecast/projection.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/packing.hpp"
#include "forecast/screening.hpp"
#include "kernels/random.hpp"
#include "kernels/special.hpp"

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

Projection::Projection(const Series& series, const Search& search, Targets targets, const Request& request)
    : series_(&series),
      window_(search.window()),
      structures_(search.result()),
      targets_(std::move(targets)),
      request_(&request),
      support_(series.support()),
      draws_(structures_.size()),
      bands_(targets_.positions.size()) {
  for (const Weighed& fit : structures_) pasts_.emplace_back(series, fit.structure);
}

Round Projection::round() const {
  const Index pieces = pasts_.front().pieces();
  if (rounds_ > pieces) return {};
  const auto blocks =
      rounds_ < pieces ? static_cast<Index>(structures_.size()) : 1 + (targets_.positions.size() - 1) / timesPerBlock();
  return {"Forecasting", blocks, rounds_ / (pieces + 1.0), (rounds_ + 1) / (pieces + 1.0)};
}

Index Projection::timesPerBlock() const {
  constexpr Index kMembersInAll = 20'000;
  Index members = 0;
  for (const Members& some : members_) members += some.weights.size();
  return kMembersInAll / members;
}

std::vector<Projection::Draw> Projection::drawScales(Index block) const {
  const Weighed& fit = structures_[block];
  const double affordable = kDrawingWork / (workPerReading(*series_) * series_->value.size());
  const auto members = static_cast<Index>(fit.weight * std::min(affordable, kMostMembers));
  if (members < kFewestMembers) return {{1, fit.mode.logScales}};

  const Random random(request_->seed, Stream::forecast, block);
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

Vector Projection::runBlock(Index block) const { return members_.empty() ? filterPiece(block) : mixTimes(block); }

/// The draws and, after the last piece, the means and sds that they forecast.
Vector Projection::filterPiece(Index block) const {
  const Past& past = pasts_[block];
  const Timeline timeline = past.timeline(rounds_);
  const Vector values = past.values(rounds_);
  std::vector<Draw> draws = rounds_ == 0 ? drawScales(block) : draws_[block];
  for (Draw& draw : draws) {
    const Dynamics dynamics = Dynamics::of(timeline, draw.logScales);
    if (rounds_ == 0) draw.filter = Filter(dynamics);
    draw.filter.read(timeline, dynamics, values);
  }
  if (rounds_ + 1 < past.pieces()) return pack(draws);

  const Timeline future = past.future(targets_);
  Vector weights(std::ssize(draws));
  Matrix means(targets_.positions.size(), weights.size());
  Matrix sds(means.rows(), means.cols());
  const Index regressors = targets_.regressors.rows();
  Matrix effects(2 * regressors, weights.size());
  const auto isOdd = [](Oddity oddity) { return oddity != Oddity::kNone; };
  // An oddity widens the band as much as a reading at the edge of belief would.
  const double forOddities =
      1 + square(kOddSds) * std::ranges::count_if(series_->oddities, isOdd) / series_->value.size();
  for (Index column = 0; auto& [weight, logScales, filter] : draws) {
    for (Index row = 0; const auto& [mean, variance] : effectsUnder(filter, timeline, *series_, past.transform())) {
      effects(row, column) = mean;
      effects(regressors + row++, column) = variance;
    }
    const std::vector<Moments> predictions = filter.predict(future, Dynamics::of(future, logScales));
    weights[column] = structures_[block].weight * weight;
    for (Index t = 0; t < means.rows(); ++t) {
      means(t, column) = predictions[t].mean;
      sds(t, column) = std::sqrt(predictions[t].variance * forOddities *
                                 (support_ == Support::kCounts ? 1 : filter.recentVolatility()));
    }
    ++column;
  }
  return pack(weights, means, sds, effects);
}

Vector Projection::mixTimes(Index block) const {
  const Index first = block * timesPerBlock();
  const Index count = std::min(timesPerBlock(), targets_.positions.size() - first);
  std::vector<Members> some;
  some.reserve(members_.size());
  for (const auto& [transform, weights, means, sds] : members_) {
    some.push_back({transform, weights, means.middleRows(first, count), sds.middleRows(first, count)});
  }
  // Nearly all of the next step's variance is noise; the rest is the doubt about the rate.
  const auto noise = [&] { return varianceAt(members_, 0) * (1 - 1.0 / series_->value.size()); };
  const Bands bands = support_ == Support::kCounts ? mixCounts(some, request_->level, {noise(), series_->value.mean()})
                                                   : mix(some, request_->level, support_ == Support::kNonNegative);
  Matrix curves(count, 5);
  curves << bands.mean, bands.median, bands.sd, bands.lower, bands.upper;
  return curves.reshaped();
}

void Projection::absorb(BlockResults results) {
  const Index piecesLeft = pasts_.front().pieces() - ++rounds_;
  if (piecesLeft < 0) {
    absorbBands(results);
    return;
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (piecesLeft > 0) {
      unpack(results[i], draws_[i]);
      continue;
    }
    if (!results[i].allFinite()) {
      throw Error("no-fit", "The forecast lost its precision. Look for a time or value far from all the others.");
    }
    members_.push_back({pasts_[i].transform()});
    unpack(results[i], members_[i].weights, members_[i].means, members_[i].sds, effects_.emplace_back());
  }
}

void Projection::absorbBands(const BlockResults& results) {
  for (Index first = 0; const Vector& curves : results) {
    const Index count = curves.size() / 5;
    for (Index k = 0; Vector* curve : {&bands_.mean, &bands_.median, &bands_.sd, &bands_.lower, &bands_.upper}) {
      curve->segment(first, count) = curves.segment(count * k++, count);
    }
    first += count;
  }
}

std::vector<Effect> Projection::effects() const {
  const std::vector<Regressor>& regressors = series_->regressors.list();
  Index count = 0;
  for (const Members& some : members_) count += some.weights.size();
  std::vector<Effect> effects;
  for (Index row = 0; row < std::ssize(regressors); ++row) {
    Mixture draws{Vector(count), Vector(count), Vector(count)};
    for (Index first = 0, k = 0; const Members& some : members_) {
      const Index size = some.weights.size();
      draws.weights.segment(first, size) = some.weights;
      draws.means.segment(first, size) = effects_[k].row(row);
      draws.variances.segment(first, size) = effects_[k++].row(std::ssize(regressors) + row);
      first += size;
    }
    effects.push_back(summariseEffect(regressors[row].name, draws, request_->level));
  }
  return effects;
}

}  // namespace credence::forecast
