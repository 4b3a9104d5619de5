#pragma once

#include <optional>
#include <vector>

#include "core/job.hpp"
#include "forecast/candidate.hpp"

namespace credence::forecast {

struct Weighed {
  Structure structure;
  Mode mode;
  /// Its share of the forecast.
  double weight = 0;
};

/// Finds the structures that the evidence favours, with a block in each round for each that is being tried.
///
/// Fitting all 48 would waste most of the time on losers. So it settles the scale and the season on one kind of trend,
/// varies the trend and the swing on the winner, and carries the good variations back to the runners-up.
class Search final : public Job {
 public:
  /// If it `pauses`, it seems to finish once the scale and season are settled, and goes on after `resume`.
  Search(const Series& series, bool pauses);

  [[nodiscard]] Round round() const override;
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  [[nodiscard]] bool isPaused() const { return pauses_ && stage_ >= 2; }
  void resume() { pauses_ = false; }

  /// The structures with enough weight to matter, heaviest first.
  [[nodiscard]] std::vector<Weighed> result() const;
  /// How many of the latest readings the scales are learnt from.
  [[nodiscard]] Index window() const { return window_; }

 private:
  struct Trial {
    Structure structure;
    /// The fitted structure to start from.
    std::optional<std::size_t> near;
    Evaluations evaluations;
    Mode mode;
  };

  void beginTrials();
  [[nodiscard]] std::size_t leader() const;
  [[nodiscard]] std::vector<Trial> otherScales() const;
  [[nodiscard]] std::vector<Trial> variations() const;
  [[nodiscard]] std::vector<Trial> runnersUp() const;

  const Series* series_;
  Index window_;
  bool pauses_;
  int stage_ = 0;
  int roundsInStage_ = 0;
  std::vector<Trial> trials_;
  /// The trials that have not reached their mode.
  std::vector<std::size_t> climbing_;
  std::vector<Weighed> fitted_;
  /// How many fits, at the front of `fitted_`, differ only in their scale and season.
  std::size_t bases_ = 0;
};

/// The work of one pass of the filter over each reading, up to a constant.
double workPerReading(const Series& series);
/// How many readings a block can afford to filter, even if no two gaps between them are alike.
Index readingsPerBlock(const Series& series);

}  // namespace credence::forecast
