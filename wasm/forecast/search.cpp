#include "forecast/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/packing.hpp"
#include "kernels/special.hpp"

namespace credence::forecast {
namespace {

constexpr int kStages = 4;
/// How far behind the leader's log evidence a structure may be expected to land, and still be fitted.
constexpr double kReach = 3;
/// No change of scale makes up for a missing season that costs this much.
constexpr double kPlainlySeasonal = 30;
constexpr double kLeastWeight = 0.01;
/// Evidence rewards the fit one step ahead and assumes that some structure is true, so it counts for less than in full.
constexpr double kTempering = 0.6;

/// Past this much work a pass, more readings hardly sharpen the scales. The filter still reads them all at the end.
constexpr double kLearningWork = 6e5;
constexpr double kLeastWindow = 1200;
constexpr double kLongestWindow = 20'000;

/// Chosen on half of a third of the M3 competition. A cycle seldom goes on, and the root is the safest scale.
double logPrior(const Structure& structure) {
  const bool isBending = structure.trend == Trend::kCurved || structure.trend == Trend::kAccelerating;
  return (structure.swing == Swing::kCycle ? -1.5 : 0) + (structure.scale == Scale::kRoot ? 0 : -1) +
         (isBending ? 0.5 : 0);
}

Index chooseWindow(const Series& series) {
  const Vector& position = series.position;
  const double cycles = series.seasons.empty() ? 0 : 3 * series.seasons.front().period;
  const auto inCycles =
      static_cast<double>(position.end() - std::lower_bound(position.begin(), position.end(), -cycles));
  const double wanted =
      std::max({kLeastWindow, kLearningWork / workPerReading(series), std::min(inCycles, kLongestWindow)});
  return std::min(position.size(), static_cast<Index>(wanted));
}

}  // namespace

double workPerReading(const Series& series) { return square(pastTimeline(series, {.seasonal = true}, 1).states()); }

Index readingsPerBlock(const Series& series) {
  return static_cast<Index>(kBlockWork / (workPerReading(series) + kReadingWork + kGapWork));
}

Search::Search(const Series& series, bool pauses) : series_(&series), window_(chooseWindow(series)), pauses_(pauses) {
  // The root lies between the other two scales, so it is the best start for both.
  const Scale scale = series.support() == Support::kNonNegative ? Scale::kRoot : Scale::kRaw;
  if (!series.seasons.empty()) trials_.push_back({{.scale = scale, .seasonal = true}, {}});
  trials_.push_back({{.scale = scale}, {}});
  beginTrials();
}

void Search::beginTrials() {
  roundsInStage_ = 0;
  for (std::size_t i = 0; i < trials_.size(); ++i) climbing_.push_back(i);
}

Round Search::round() const {
  constexpr std::array kProgress = {0.0, 0.15, 0.25, 0.8, 1.0};
  if (trials_.empty() || isPaused()) return {};
  const auto after = [&](int rounds) {
    return std::lerp(kProgress[stage_ + 1], kProgress[stage_], 1.0 / (1 + rounds));
  };
  return {"Weighing structures", static_cast<Index>(climbing_.size()), after(roundsInStage_),
          after(roundsInStage_ + 1)};
}

Vector Search::runBlock(Index block) const {
  Trial trial = trials_[climbing_[block]];
  const Candidate candidate(*series_, trial.structure, window_);
  trial.evaluations.rewind(candidate.evaluationsPerBlock());
  if (trial.near) {
    const Weighed& near = fitted_[*trial.near];
    const double worthwhile = fitted_[leader()].mode.logEvidence - 2 * kReach;
    trial.mode = candidate.findModeNear(near.structure, near.mode, worthwhile, trial.evaluations);
  } else {
    trial.mode = candidate.findMode(trial.evaluations);
  }
  return pack(trial.evaluations, trial.mode);
}

void Search::absorb(BlockResults results) {
  for (std::size_t i = 0; i < results.size(); ++i) {
    unpack(results[i], trials_[climbing_[i]].evaluations, trials_[climbing_[i]].mode);
  }
  std::erase_if(climbing_, [&](std::size_t i) { return !trials_[i].evaluations.wasCutShort(); });
  ++roundsInStage_;
  if (!climbing_.empty()) return;
  for (const Trial& trial : trials_) fitted_.push_back({trial.structure, trial.mode});
  if (!std::isfinite(fitted_[leader()].mode.logEvidence)) {
    throw Error("no-fit", "No model could be fitted to this series. Look for a time or value far from all the others.");
  }
  trials_.clear();
  while (trials_.empty() && ++stage_ < kStages) {
    if (stage_ == 1) trials_ = otherScales();
    if (stage_ == 2) {
      bases_ = fitted_.size();
      trials_ = variations();
    }
    if (stage_ == 3) trials_ = runnersUp();
  }
  beginTrials();
}

std::size_t Search::leader() const {
  const auto evidence = [](const Weighed& fit) { return fit.mode.logEvidence; };
  return static_cast<std::size_t>(std::ranges::max_element(fitted_, {}, evidence) - fitted_.begin());
}

std::vector<Search::Trial> Search::otherScales() const {
  std::vector<Trial> trials;
  for (std::size_t i = 0; i < fitted_.size(); ++i) {
    const auto& [structure, mode, weight] = fitted_[i];
    if (structure.scale == Scale::kRaw || mode.logEvidence < fitted_.front().mode.logEvidence - kPlainlySeasonal)
      continue;
    for (const Scale scale : {Scale::kRaw, Scale::kLog}) {
      if (scale == Scale::kLog && series_->value.minCoeff() == 0) continue;
      trials.push_back({{.scale = scale, .seasonal = structure.seasonal}, i});
    }
  }
  return trials;
}

std::vector<Search::Trial> Search::variations() const {
  const Structure& winner = fitted_[leader()].structure;
  std::vector<Trial> trials;
  for (const Trend trend : {Trend::kAccelerating, Trend::kCurved, Trend::kStraight, Trend::kLevel}) {
    // A parabola through the whole series cannot be judged on its end alone.
    if (trend == Trend::kAccelerating && window_ < series_->value.size()) continue;
    for (const Swing swing : {Swing::kCycle, Swing::kMomentum}) {
      const Structure varied{winner.scale, winner.seasonal, trend, swing};
      if (varied != winner) trials.push_back({varied, leader()});
    }
  }
  return trials;
}

std::vector<Search::Trial> Search::runnersUp() const {
  const auto evidence = [&](std::size_t index) { return fitted_[index].mode.logEvidence; };
  double winnerEvidence = evidence(0);
  for (std::size_t base = 1; base < bases_; ++base) winnerEvidence = std::max(winnerEvidence, evidence(base));
  std::vector<Trial> trials;
  for (std::size_t varied = bases_; varied < fitted_.size(); ++varied) {
    const Structure& variation = fitted_[varied].structure;
    for (std::size_t base = 0; base < bases_; ++base) {
      const Structure& other = fitted_[base].structure;
      const Structure crossed{other.scale, other.seasonal, variation.trend, variation.swing};
      const double expected = evidence(varied) + evidence(base) - winnerEvidence;
      if (crossed == variation || expected < evidence(leader()) - kReach) continue;
      trials.push_back({crossed, other.seasonal == variation.seasonal ? varied : base});
    }
  }
  return trials;
}

std::vector<Weighed> Search::result() const {
  std::vector<Weighed> kept = fitted_;
  const double highest = fitted_[leader()].mode.logEvidence;
  for (Weighed& fit : kept)
    fit.weight = std::exp(kTempering * (fit.mode.logEvidence - highest) + logPrior(fit.structure));
  const auto normalise = [&] {
    double total = 0;
    for (const Weighed& fit : kept) total += fit.weight;
    for (Weighed& fit : kept) fit.weight /= total;
  };
  normalise();
  std::erase_if(kept, [](const Weighed& fit) { return fit.weight < kLeastWeight; });
  normalise();
  std::ranges::stable_sort(kept, std::ranges::greater{}, &Weighed::weight);
  return kept;
}

}  // namespace credence::forecast
