// Seeded data from every family and wrapping, drawn with no code of the library's.
import { logistic, randomSource, range } from "./examples.mjs";

/** A gamma variable whose shape is a whole number, with a scale of 1. */
const erlang = (shape, { exponential }) => range(shape).reduce((total) => total + exponential(), 0);
const logisticNoise = ({ uniform }) => Math.log(1 / uniform() - 1);
const weibull = (eta, { exponential }) => Math.exp(eta) * exponential() ** (1 / 1.5);
const gamma = (eta, random) => (Math.exp(eta) * erlang(3, random)) / 3;

/** By Jöhnk’s method (1964). */
function beta(a, b, { uniform }) {
  for (;;) {
    const [u, v] = [uniform() ** (1 / a), uniform() ** (1 / b)];
    if (u + v <= 1) return Math.min(Math.max(u / (u + v), 1e-12), 1 - 1e-12);
  }
}

function positiveCount(expected, { count }) {
  for (;;) {
    const drawn = count(expected);
    if (drawn > 0) return drawn;
  }
}

/** For each of the registry's families, a response whose linear predictor is `eta`. */
export const DRAW = {
  gaussian: (eta, { normal }) => eta + 0.7 * normal(),
  student: (eta, random) => eta + (0.7 * random.normal()) / Math.sqrt(erlang(2, random) / 2),
  lognormal: (eta, { normal }) => Math.exp(eta + 0.7 * normal()),
  gamma,
  weibull,
  beta: (eta, random) => beta(6 * logistic(eta), 6 * logistic(-eta), random),
  bernoulli: (eta, { binomial }) => binomial(1, logistic(eta)),
  binomial: (eta, { binomial }) => binomial(5, logistic(eta)),
  poisson: (eta, { count }) => count(Math.exp(eta)),
  negbinomial: (eta, { count }) => count(Math.exp(eta), 0.6),
  ordinal(eta, random) {
    const latent = eta + logisticNoise(random);
    return 1 + [-1, 0.3, 1.5].filter((threshold) => latent > threshold).length;
  },
  categorical(eta, { exponential }) {
    const waits = [0, eta, 0.5 * eta - 0.3].map((logOdds) => Math.log(exponential()) - logOdds);
    return ["bus", "car", "walk"][waits.indexOf(Math.min(...waits))];
  },
};

const unlessZero = (draw) => (eta, random, x) => ({
  y: random.uniform() < logistic(0.6 * x - 1) ? 0 : draw(eta, random),
});
const withZeros = (family, zeros) => ({ family, zeros, parts: { zero: "~ x" } });

/** Each has the left side of its formula, its options, and the response's columns for one row. */
export const MODELS = {
  ...Object.fromEntries(
    Object.entries(DRAW).map(([family, draw]) => [
      family,
      {
        leftSide: family === "binomial" ? "y | trials(n)" : "y",
        options: { family },
        row: (eta, random) => ({ y: draw(eta, random), n: 5 }),
      },
    ]),
  ),
  "inflated poisson": { leftSide: "y", options: withZeros("poisson", "inflated"), row: unlessZero(DRAW.poisson) },
  "inflated negbinomial": {
    leftSide: "y",
    options: withZeros("negbinomial", "inflated"),
    row: unlessZero(DRAW.negbinomial),
  },
  "hurdle poisson": {
    leftSide: "y",
    options: withZeros("poisson", "hurdle"),
    row: unlessZero((eta, random) => positiveCount(Math.exp(eta), random)),
  },
  "hurdle gamma": { leftSide: "y", options: withZeros("gamma", "hurdle"), row: unlessZero(gamma) },
  "hurdle lognormal": { leftSide: "y", options: withZeros("lognormal", "hurdle"), row: unlessZero(DRAW.lognormal) },
  "gaussian with a formula for sigma": {
    leftSide: "y",
    options: { family: "gaussian", parts: { sigma: "~ x" } },
    row: (eta, { normal }, x) => ({ y: eta + Math.exp(0.4 * x - 0.3) * normal() }),
  },
  "gaussian with known errors": {
    leftSide: "y | se(s)",
    options: { family: "gaussian" },
    row(eta, { normal, uniform }) {
      const s = 0.3 + uniform();
      return { y: eta + s * normal(), s };
    },
  },
  "gaussian below a detection limit": {
    leftSide: "y | cens(side)",
    options: { family: "gaussian" },
    row(eta, random) {
      const truth = DRAW.gaussian(eta, random);
      return { y: Math.max(truth, 0), side: truth < 0 ? "left" : "none", truth };
    },
  },
  "weibull survival": {
    leftSide: "Surv(y, died)",
    options: { family: "weibull" },
    row(eta, random) {
      const [truth, end] = [weibull(eta, random), 6 * random.uniform()];
      return { y: Math.min(truth, end), died: Number(truth < end), truth };
    },
  },
};

/** Rows with the linear predictor 0.5 + 0.6 x, and a category g that does nothing. */
export function rowsOf({ row }, count, seed = 1) {
  const random = randomSource(seed);
  return range(count).map((i) => {
    const x = 3.4 * (random.uniform() - 0.5);
    return { x, g: "ab"[i % 2], ...row(0.5 + 0.6 * x, random, x) };
  });
}

/** By Stirling's series, from far enough up that three terms give twelve digits. */
export function logGamma(x) {
  if (x < 20) return logGamma(x + 1) - Math.log(x);
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series;
}
