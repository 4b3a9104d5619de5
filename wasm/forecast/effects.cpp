#include "forecast/effects.hpp"

#include <cmath>

#include "kernels/special.hpp"

namespace credence::forecast {

std::vector<Moments> effectsUnder(const Filter& filter, const Timeline& past, const Series& series,
                                  const Transform& transform) {
  Vector last = past.loadings.rightCols(1);
  last.segment(kWiggleState, 1 + std::ssize(past.waves)).setZero();
  std::vector<Moments> effects;
  const std::vector<Regressor>& regressors = series.regressors.list();
  for (Index state = past.firstRegressor; const Regressor& regressor : regressors) {
    Vector change = Vector::Unit(last.size(), state++) / regressor.spread;
    if (regressor.isHoliday) change[past.firstRegressor + std::ssize(regressors) - 1] = 1;
    const Moments coefficient = filter.beliefAbout(change);
    // A switch goes from off to on. A number's effect is the slope, which is the same in any units.
    const Vector from = regressor.isSwitch ? Vector((change.array() == 0).select(last, 0)) : last;
    const double level = filter.beliefAbout(from).mean;
    const double step = regressor.isSwitch && std::abs(coefficient.mean) > 1e-6 ? coefficient.mean : 1e-6;
    const double factor = (transform.toUser(level + step) - transform.toUser(level)) / step;
    effects.push_back({factor * coefficient.mean, square(factor) * std::max(coefficient.variance, 0.0)});
  }
  return effects;
}

Effect summariseEffect(const std::string& name, const Mixture& draws, double level) {
  Effect effect{name, draws.mean(), std::sqrt(draws.variance())};
  // On the root scale, a series that has fallen to zero gives no effect at all.
  Mixture spread = draws;
  spread.variances = draws.variances.cwiseMax(1e-12 * draws.variance() + 1e-300);
  effect.median = spread.normalQuantile(Level(0.5));
  effect.lower = spread.normalQuantile(Level((1 - level) / 2));
  effect.upper = spread.normalQuantile(Level((1 + level) / 2));
  for (Index k = 0; k < draws.weights.size(); ++k) {
    effect.probabilityPositive += draws.weights[k] * normalCdf(draws.means[k] / std::sqrt(spread.variances[k]));
  }
  effect.probabilityPositive = std::min(effect.probabilityPositive, 1.0);
  return effect;
}

}  // namespace credence::forecast
