#pragma once

#include <vector>

#include "forecast/effects.hpp"
#include "forecast/past.hpp"
#include "forecast/predictive.hpp"

namespace credence::forecast {

/// Carries the structures that a search kept into the future, under draws of their scales.
/// Each round filters a piece of the series, with a block for each structure. The last round works out the bands.
class Projection final : public Job {
 public:
  Projection(const Series& series, const Search& search, Targets targets, const Request& request);

  [[nodiscard]] Round round() const override;
  [[nodiscard]] Vector runBlock(Index block) const override;
  void absorb(BlockResults results) override;

  [[nodiscard]] const std::vector<Weighed>& structures() const { return structures_; }
  [[nodiscard]] const Bands& bands() const { return bands_; }
  [[nodiscard]] std::vector<Effect> effects() const;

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
  Targets targets_;
  const Request* request_;
  Support support_;
  /// These four have an entry for each structure.
  std::vector<Past> pasts_;
  std::vector<std::vector<Draw>> draws_;
  std::vector<Members> members_;
  /// The means and then the variances of the effects, with a column for each draw.
  std::vector<Matrix> effects_;
  Index rounds_ = 0;
  Bands bands_;
};

}  // namespace credence::forecast
