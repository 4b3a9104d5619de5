#include "forecast/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "forecast/small_matrix.hpp"

namespace credence::forecast {

Timeline::Timeline(const VectorView& positions, double start, const Basis& basis, const MatrixView& regressors)
    : regressorScales(basis.regressorScales), oddities(positions.size()) {
  const Seasons& seasons = basis.seasons;
  const auto hasSine = [&](const Season& season, int harmonic) {
    return !basis.onWholeSteps || std::abs(season.period - 2 * harmonic) > 1e-9;
  };
  for (Index s = 0; const Season& season : seasons) {
    for (const int harmonic : season.harmonics) {
      waves.insert(waves.end(), hasSine(season, harmonic) ? 2 : 1, {s, std::log(harmonic)});
    }
    ++s;
  }

  Index used = kMovingStates + std::ssize(waves);
  if (basis.parabolaSpan > 0) parabolaState = used++;
  firstRegressor = used;
  loadings.setZero(paddedSize(used + regressors.rows()), positions.size());
  if (regressors.rows() > 0) loadings.middleRows(firstRegressor, regressors.rows()) = regressors;
  if (parabolaState)
    loadings.row(*parabolaState) = positions.array() * (positions.array() / basis.parabolaSpan + 1) / 2;
  for (const Index seen : {kLevel, kSwingPlace, kWiggleState}) loadings.row(seen).setOnes();
  std::vector<double> before;
  for (Index t = 0; t < positions.size(); ++t) {
    before.push_back(positions[t] - (t > 0 ? positions[t - 1] : start));
    Index row = kMovingStates;
    for (const Season& season : seasons) {
      const auto turn = std::polar(1.0, 2 * std::numbers::pi * std::remainder(positions[t] / season.period, 1));
      std::complex<double> wave = 1;
      for (int reached = 0; const int harmonic : season.harmonics) {
        for (; reached < harmonic; ++reached) wave *= turn;
        loadings(row++, t) = wave.real();
        if (hasSine(season, harmonic)) loadings(row++, t) = wave.imag();
      }
    }
  }

  gaps = before;
  std::ranges::sort(gaps);
  gaps.erase(std::ranges::unique(gaps).begin(), gaps.end());
  for (const double gap : before) {
    gapBefore.push_back(static_cast<std::size_t>(std::ranges::lower_bound(gaps, gap) - gaps.begin()));
  }
}

}  // namespace credence::forecast
