// Small seeded regression problems, and a brute-force posterior to hold the engine to.
import { logistic, randomSource, range, sum } from "./examples.mjs";

const RESPONSES = {
  gaussian: (eta, random) => ({ y: eta + 0.7 * random.normal() }),
  bernoulli: (eta, random) => ({ y: random.binomial(1, logistic(eta)) }),
  binomial: (eta, random) => ({ y: random.binomial(12, logistic(eta)), n: 12 }),
  poisson: (eta, random) => ({ y: random.count(Math.exp(eta)) }),
  negbinomial: (eta, random) => ({ y: random.count(Math.exp(eta), 0.6) }),
};
export const FAMILIES = Object.keys(RESPONSES);

/** Rows with the predictors x, z and g, and the linear predictor 0.5 + 0.8 x. */
export function problem(family, rows, seed = 1) {
  const random = randomSource(seed);
  const data = range(rows).map((i) => {
    const x = random.normal();
    return { x, z: random.normal(), g: "abc"[i % 3], ...RESPONSES[family](0.5 + 0.8 * x, random) };
  });
  return { data, response: family === "binomial" ? "cbind(y, n - y)" : "y" };
}

/** Columns x0, x1, … of noise. */
export function noiseColumns(rows, count, seed = 1) {
  const random = randomSource(seed);
  const column = () => Float64Array.from({ length: rows }, () => random.normal());
  return Object.fromEntries(range(count).map((j) => [`x${j}`, column()]));
}

/** Lets a term's rare levels run far out. An intercept of one's own is at the data's means, so it does not hold them. */
export const wideOn = (term, sd) => ({ terms: { [term]: { sd } }, intercept: { sd: 2.5 } });

export const logNormal = (x, mean, sd) => -0.5 * ((x - mean) / sd) ** 2 - Math.log(sd * Math.sqrt(2 * Math.PI));

/** The evidence of a two-parameter log density, and expectations under it, by the midpoint rule over a box. */
export function quadrature(logDensity, [aLow, aHigh], [bLow, bHigh], steps = 160) {
  const place = (low, high, k) => low + ((high - low) * (k + 0.5)) / steps;
  const points = range(steps).flatMap((i) => range(steps).map((j) => [place(aLow, aHigh, i), place(bLow, bHigh, j)]));
  const logs = points.map(([a, b]) => logDensity(a, b));
  const top = logs.reduce((a, b) => Math.max(a, b));
  const weights = logs.map((value) => Math.exp(value - top));
  const total = sum(weights);
  return {
    evidence: top + Math.log((total * (aHigh - aLow) * (bHigh - bLow)) / steps ** 2),
    expect: (f) => sum(points.map(([a, b], k) => weights[k] * f(a, b))) / total,
  };
}
