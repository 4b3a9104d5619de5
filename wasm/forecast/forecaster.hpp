#pragma once

#include <optional>
#include <utility>

#include "forecast/projection.hpp"
#include "forecast/screening.hpp"

namespace credence::forecast {

/// A search and then its projection. The search pauses for a screening, and starts again if that finds anything.
class Forecaster final : public Sequence {
 public:
  Forecaster(const Request& request, Index count);

  /// Call it once, before the job runs. `predictors` has a row for each time.
  void aimAt(const Vector& times, Vector positions, const MatrixView& predictors);
  [[nodiscard]] const Series& series() const { return series_; }
  /// Once the job has finished.
  [[nodiscard]] const Projection& projection() const { return *projection_; }

 private:
  Job* after(const Job* finished) override;
  Job* afterScreening(const Screening& screening);

  const Request* request_;
  Series series_;
  Targets targets_;
  std::optional<Search> search_;
  std::optional<Screening> screening_;
  int screenings_ = 0;
  std::optional<Projection> projection_;
};

}  // namespace credence::forecast
