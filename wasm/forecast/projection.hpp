#pragma once

#include <vector>

#include "forecast/past.hpp"
#include "forecast/predictive.hpp"

namespace credence::forecast {

/// Carries the structures that a search kept into the future, under draws of their scales.
/// Each round filters a piece of the series, with a block for each structure. The last round works out the bands.
class Projection final : public Job {
 public:
  /// `positions` ascend, in steps after the last reading.
  Projection(const Series& series, const Search& search, Vector positions, const Request& request);

  [[nodiscard]] Round round() const override;
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  [[nodiscard]] const std::vector<Weighed>& structures() const { return structures_; }
  [[nodiscard]] const Bands& bands() const { return bands_; }

 private:
  struct Draw {
    double weight = 0;
    Vector logScales;
    Filter filter;

    void members(auto& each) { each(weight, logScales, filter); }
  };

  [[nodiscard]] std::vector<Draw> drawScales(Index block) const;
  [[nodiscard]] Vector filterPiece(Index block) const;
  [[nodiscard]] Vector mixTimes(Index block) const;
  [[nodiscard]] Index timesPerBlock() const;
  void absorbBands(const BlockResults& results);

  const Series* series_;
  Index window_;
  std::vector<Weighed> structures_;
  Vector positions_;
  const Request* request_;
  /// A series that keeps touching zero and never crosses it, like rainfall or a count, has a floor there.
  bool restsOnZero_;
  /// These three have an entry for each structure.
  std::vector<Past> pasts_;
  std::vector<std::vector<Draw>> draws_;
  std::vector<Members> members_;
  Index rounds_ = 0;
  Bands bands_;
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

  const Request* request_;
  Series series_;
  Vector positions_;
  Search search_;
  std::optional<Projection> projection_;
};

}  // namespace credence::forecast
