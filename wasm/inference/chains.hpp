#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "inference/chain.hpp"
#include "inference/importance.hpp"
#include "inference/summary_job.hpp"

namespace credence {

/// Several NUTS chains: a short warm-up, then draws until the trust rules are met.
class Chains final : public Job {
 public:
  static constexpr Index kCount = 4;

  Chains(const Target& target, Normal whitening, const Reporting& reporting, SamplerSettings settings);

  [[nodiscard]] Round round() const override;
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  /// Everything but the evidence, and not yet judged.
  Answer& answer() { return answer_; }
  [[nodiscard]] const Normal& whitening() const { return whitening_; }
  /// The draws in whitened coordinates and their log densities, one chain after another.
  [[nodiscard]] Matrix whitenedDraws() const { return recorded(0, target_.dimension()); }
  [[nodiscard]] Vector logDensities() const { return recorded(2 * target_.dimension(), 1); }

 private:
  enum class Phase : std::uint8_t { settling, tuning, sampling, done };

  void begin(Phase phase, Index length, double step);
  void restart();
  void rescale();
  void beginSummary();
  void finishOrGrow();
  [[nodiscard]] Index leapfrogsPerBlock() const;
  /// Over all chains, in this phase.
  [[nodiscard]] Index total(Index Tally::* count) const;
  [[nodiscard]] double tunedStep() const;
  [[nodiscard]] bool canAffordMore() const;
  [[nodiscard]] Matrix recorded(Index firstRow, Index rows) const;

  const Target& target_;
  Normal whitening_;
  std::unique_ptr<Density> density_;
  const Reporting& reporting_;
  SamplerSettings settings_;
  std::array<Chain, kCount> chains_;
  /// For each chain, a column for each iteration of this phase. It holds the whitened point; then its gradient in
  /// warm-up, and afterwards the point in the target's coordinates; then the log density and the energy.
  std::array<Matrix, kCount> records_;

  Phase phase_ = Phase::settling;
  Index length_ = 0;
  Index rounds_ = 0;
  double leapfrogs_ = 0;
  std::vector<Restart> restarts_;
  std::optional<SummaryJob> summary_;
  Answer answer_;
};

}  // namespace credence
