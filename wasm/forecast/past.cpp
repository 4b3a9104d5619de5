#include "forecast/past.hpp"

#include <algorithm>

namespace credence::forecast {

Past::Past(const Series& series, const Structure& structure)
    : series_(&series),
      basis_(basisOf(series, structure)),
      transform_(structure.scale, series.value),
      size_(readingsPerBlock(series)) {}

VectorView Past::partOf(const Vector& all, Index piece) const {
  return all.segment(firstOf(piece), std::min(size_, all.size() - firstOf(piece)));
}

Timeline Past::timeline(Index piece) const {
  const Index first = firstOf(piece);
  const double start = series_->position[std::max<Index>(first - 1, 0)];
  return timelineOf(*series_, basis_, first, partOf(series_->position, piece).size(), start);
}

Vector Past::values(Index piece) const { return transform_.toModel(partOf(series_->value, piece)); }

}  // namespace credence::forecast
