#pragma once

#include <vector>

#include "forecast/predictive.hpp"
#include "forecast/search.hpp"

namespace credence::forecast {

/// Carries the structures that a search kept into the future, one block for each, under draws of their scales.
class Projection final : public Job {
 public:
  /// `positions` ascend, in steps after the last reading.
  Projection(const Series& series, const Search& search, Vector positions, double seed);

  [[nodiscard]] Round round() const override;
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  [[nodiscard]] const std::vector<Weighed>& structures() const { return structures_; }
  [[nodiscard]] Bands bands(double level) const;

 private:
  struct Draw {
    double weight;
    Vector logScales;
  };

  [[nodiscard]] std::vector<Draw> drawScales(Index block) const;

  const Series* series_;
  Index window_;
  std::vector<Weighed> structures_;
  Vector positions_;
  double seed_;
  std::vector<Members> members_;
};

/// A search and then its projection.
class Forecaster final : public Sequence {
 public:
  Forecaster(const Request& request, Index count);

  /// Call it once, before the job runs.
  void aimAt(Vector positions) { positions_ = std::move(positions); }
  [[nodiscard]] const Series& series() const { return series_; }
  /// Once the job has finished.
  [[nodiscard]] const Projection& projection() const { return *projection_; }

 private:
  Job* after(const Job* finished) override;

  Series series_;
  double seed_;
  Vector positions_;
  Search search_;
  std::optional<Projection> projection_;
};

}  // namespace credence::forecast
