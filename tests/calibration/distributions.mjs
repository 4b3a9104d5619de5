// Each family from its definition. `observe` draws a response, and `logDensity` may leave out whatever does not depend
// on the parameters. Both take the linear predictors and then the shapes or thresholds, in the order of a fit's.
import { logistic, range, sum } from "../support/examples.mjs";

export const TRIALS = 6;
const softplus = (eta) => Math.max(eta, 0) + Math.log1p(Math.exp(-Math.abs(eta)));

/** Stirling's series, after stepping up to where it is accurate. */
function logGamma(x) {
  if (x < 10) return logGamma(x + 1) - Math.log(x);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + 1 / (12 * x) - 1 / (360 * x ** 3);
}

/** Marsaglia and Tsang's method, with scale 1. */
export function drawGamma(random, shape) {
  if (shape < 1) return drawGamma(random, shape + 1) * random.uniform() ** (1 / shape);
  const d = shape - 1 / 3;
  for (;;) {
    const z = random.normal();
    const v = (1 + z / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && -random.exponential() < (z * z) / 2 + d * (1 - v + Math.log(v))) return d * v;
  }
}

function countLogMass(y, eta, kappa) {
  const excess = kappa * kappa * Math.exp(eta);
  let logMass = y * (eta - Math.log1p(excess)) - Math.log1p(excess) / (kappa * kappa);
  for (let k = 1; k < y; k++) logMass += Math.log1p(k * kappa * kappa);
  return logMass;
}

const normalLogDensity = (y, eta, sigma) => -Math.log(sigma) - 0.5 * ((y - eta) / sigma) ** 2;
const logStandardNormal = (z) => -0.5 * (z * z + Math.log(2 * Math.PI));

/** By a series near the centre and Laplace's continued fraction in the tail. */
function logNormalAbove(z) {
  if (z < 0) return Math.log1p(-Math.exp(logNormalAbove(-z)));
  let value = z;
  for (let k = 40; k > 0; k--) value = z + (z < 2 ? (value * z * z) / (2 * k + 1) : k / value);
  return z < 2 ? Math.log(0.5 - Math.exp(logStandardNormal(z)) * value) : logStandardNormal(z) - Math.log(value);
}

/** A response of the levels 0, 1, 2, ... */
function ofLevels(chancesOf) {
  return {
    observe: (random, ...parameters) => {
      const chances = chancesOf(...parameters);
      const cut = random.uniform();
      return range(chances.length - 1).filter((k) => sum(chances.slice(0, k + 1)) < cut).length;
    },
    logDensity: (y, ...parameters) => Math.log(chancesOf(...parameters)[y]),
  };
}

export const distributions = {
  gaussian: {
    observe: (random, eta, sigma) => eta + sigma * random.normal(),
    logDensity: normalLogDensity,
    logAbove: (y, eta, sigma) => logNormalAbove((y - eta) / sigma),
    logBelow: (y, eta, sigma) => logNormalAbove((eta - y) / sigma),
  },
  student: {
    observe: (random, eta, sigma, nu) => eta + sigma * random.normal() * Math.sqrt(nu / 2 / drawGamma(random, nu / 2)),
    logDensity: (y, eta, sigma, nu) =>
      logGamma((nu + 1) / 2) -
      logGamma(nu / 2) -
      Math.log(sigma * Math.sqrt(nu)) -
      ((nu + 1) / 2) * Math.log1p(((y - eta) / sigma) ** 2 / nu),
  },
  lognormal: {
    observe: (random, eta, sigma) => Math.exp(eta + sigma * random.normal()),
    logDensity: (y, eta, sigma) => normalLogDensity(Math.log(y), eta, sigma),
  },
  gamma: {
    observe: (random, eta, kappa) => Math.exp(eta) * kappa ** 2 * drawGamma(random, kappa ** -2),
    logDensity: (y, eta, kappa) => {
      const scaled = y / (Math.exp(eta) * kappa ** 2);
      return Math.log(scaled) / kappa ** 2 - scaled - logGamma(kappa ** -2);
    },
  },
  weibull: {
    observe: (random, eta, shape) => Math.exp(eta) * random.exponential() ** (1 / shape),
    logDensity: (y, eta, shape) => Math.log(shape) + shape * (Math.log(y) - eta) - (y / Math.exp(eta)) ** shape,
    logAbove: (y, eta, shape) => -((y / Math.exp(eta)) ** shape),
  },
  beta: {
    observe: (random, eta, phi) =>
      1 / (1 + drawGamma(random, phi * logistic(-eta)) / drawGamma(random, phi * logistic(eta))),
    logDensity: (y, eta, phi) => {
      const [a, b] = [phi * logistic(eta), phi * logistic(-eta)];
      return a * Math.log(y) + b * Math.log1p(-y) + logGamma(phi) - logGamma(a) - logGamma(b);
    },
  },
  bernoulli: {
    observe: (random, eta) => random.binomial(1, logistic(eta)),
    logDensity: (y, eta) => y * eta - softplus(eta),
  },
  binomial: {
    observe: (random, eta) => random.binomial(TRIALS, logistic(eta)),
    logDensity: (y, eta) => y * eta - TRIALS * softplus(eta),
  },
  poisson: {
    observe: (random, eta) => random.count(Math.exp(eta)),
    logDensity: (y, eta) => y * eta - Math.exp(eta),
  },
  negbinomial: {
    observe: (random, eta, kappa) => random.count(Math.exp(eta), kappa),
    logDensity: countLogMass,
  },
  ordinal: ofLevels((eta, ...thresholds) =>
    [...thresholds, Infinity].map((upper, k) => logistic(upper - eta) - (k && logistic(thresholds[k - 1] - eta))),
  ),
  categorical: ofLevels((...etas) => [0, ...etas].map((eta) => Math.exp(eta) / (1 + sum(etas.map(Math.exp))))),
};

// The wrappers below take one more linear predictor, after the main one.

export const withInflatedZeros = (counts) => ({
  observe: (random, eta, logOdds, ...shapes) =>
    random.uniform() < logistic(logOdds) ? 0 : counts.observe(random, eta, ...shapes),
  logDensity: (y, eta, logOdds, ...shapes) => {
    const ordinary = counts.logDensity(y, eta, ...shapes);
    return (y === 0 ? ordinary + softplus(logOdds - ordinary) : ordinary) - softplus(logOdds);
  },
});

export const withHurdle = (beyond, isCount) => ({
  observe: (random, eta, logOdds, ...shapes) => {
    if (random.uniform() < logistic(logOdds)) return 0;
    for (;;) {
      const y = beyond.observe(random, eta, ...shapes);
      if (y > 0) return y;
    }
  },
  logDensity: (y, eta, logOdds, ...shapes) => {
    if (y === 0) return -softplus(-logOdds);
    const logPositive = isCount ? Math.log(-Math.expm1(beyond.logDensity(0, eta, ...shapes))) : 0;
    return beyond.logDensity(y, eta, ...shapes) - logPositive - softplus(logOdds);
  },
});

export const withSigmaFormula = (noisy) => ({
  observe: (random, eta, logSigma, ...shapes) => noisy.observe(random, eta, Math.exp(logSigma), ...shapes),
  logDensity: (y, eta, logSigma, ...shapes) => noisy.logDensity(y, eta, Math.exp(logSigma), ...shapes),
});

/** A value beyond a limit is recorded as that limit. */
export const censored = (whole, lower, upper) => ({
  observe: (...parameters) => Math.max(lower, Math.min(upper, whole.observe(...parameters))),
  logDensity: (y, ...parameters) =>
    whole[y === lower ? "logBelow" : y === upper ? "logAbove" : "logDensity"](y, ...parameters),
  sideOf: (y) => (y === lower ? "left" : y === upper ? "right" : "none"),
});
