// Each family's posterior, evidence and predictions against integrals and closed forms worked out here.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, fit } from "credence";
import { logistic, mean, near, range, sum } from "../support/examples.mjs";
import { logGamma, MODELS, rowsOf } from "../support/families.mjs";
import { logNormal, quadrature } from "../support/regressions.mjs";

const { exp, log, log1p, sqrt } = Math;
const FIXED = { prior: { widen: false }, method: "importance", draws: 20_000 };

const variance = (values) => sum(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1);
const logit = (p) => log(p / (1 - p));
/** The density of t, where e^t is exponential. */
const logScalePrior = (t, average = 1) => t - log(average) - exp(t) / average;
const logPoisson = (y, eta) => y * eta - exp(eta) - logGamma(y + 1);
const logRate = (y) => log((sum(y) + 0.5) / y.length);

/** By its power series. */
function normalBelow(z) {
  if (z < -6) return exp(logNormal(z, 0, 1)) / -z;
  if (z > 6) return 1;
  let [term, total] = [z, z];
  for (let k = 3; Math.abs(term) > 1e-14; k += 2) {
    term *= (z * z) / k;
    total += term;
  }
  return 0.5 + total * exp(logNormal(z, 0, 1));
}

const scaledPrior = (values) => {
  const [centre, unit] = [mean(values), sqrt(variance(values))];
  return (a, t) => logNormal(a, centre, 2.5 * unit) + logScalePrior(t, unit);
};
const unitPrior = (centre) => (a, t) => logNormal(a, centre, 2.5) + logScalePrior(t);
const zerosPrior = (y) => (a, zero) => logNormal(a, logRate(y), 2.5) + logNormal(zero, 0, 2.5);

/** Models of two parameters: the intercept, and `second` of a free coordinate t. */
const INTEGRALS = {
  lognormal: {
    prior: (y) => scaledPrior(y.map(log)),
    density: ({ y }, a, t) => logNormal(log(y), a, exp(t)) - log(y),
    second: exp,
    mean: (a, t) => exp(a + exp(2 * t) / 2),
  },
  gamma: {
    prior: (y) => unitPrior(log(mean(y))),
    density({ y }, a, t) {
      const shape = exp(-2 * t);
      return shape * (log(shape * y) - a - y / exp(a)) - log(y) - logGamma(shape);
    },
    second: exp,
    mean: (a) => exp(a),
  },
  beta: {
    prior: (y) => unitPrior(logit(mean(y))),
    density({ y }, a, t) {
      const [p, q] = [logistic(a) * exp(-2 * t), logistic(-a) * exp(-2 * t)];
      return (p - 1) * log(y) + (q - 1) * log1p(-y) + logGamma(p + q) - logGamma(p) - logGamma(q);
    },
    second: (t) => exp(-2 * t),
    mean: logistic,
  },
  "weibull survival": {
    prior: (y) => unitPrior(mean(y.map(log))),
    density({ y, died }, a, t) {
      const logHazard = (log(y) - a) / exp(t);
      return died * (logHazard - t - log(y)) - exp(logHazard);
    },
    second: (t) => exp(-t),
    mean: (a, t) => exp(a + logGamma(1 + exp(t))),
  },
  negbinomial: {
    prior: (y) => unitPrior(logRate(y)),
    density({ y }, a, t) {
      const excess = exp(2 * t);
      const rising = sum(range(y).map((k) => log1p(k * excess)));
      return rising + y * a - (y + 1 / excess) * log1p(excess * exp(a)) - logGamma(y + 1);
    },
    second: exp,
    mean: (a) => exp(a),
    span: [-12, 1.5],
  },
  "gaussian below a detection limit": {
    prior: scaledPrior,
    density: ({ y, side }, a, t) => (side === "left" ? log(normalBelow((y - a) / exp(t))) : logNormal(y, a, exp(t))),
    second: exp,
    mean: (a) => a,
  },
  "student with known errors": {
    model: { ...MODELS["gaussian with known errors"], options: { family: "student" } },
    prior(y, rows) {
      const [centre, unit] = [mean(y), sqrt(variance(y) + mean(rows.map(({ s }) => s * s)))];
      // Gamma(2, rate 0.1) has 1.1 exp(−0.1) of its mass above 1.
      return (a, t) => logNormal(a, centre, 2.5 * unit) + log((0.01 * (1 + exp(t))) / 1.1) - 0.1 * exp(t) + t;
    },
    density({ y, s }, a, t) {
      const nu = 1 + exp(t);
      const height = logGamma((nu + 1) / 2) - logGamma(nu / 2) - log(s * sqrt(nu * Math.PI));
      return height - ((nu + 1) / 2) * log1p(((y - a) / s) ** 2 / nu);
    },
    second: (t) => 1 + exp(t),
    mean: (a) => a,
    span: [-4, 6],
  },
  "inflated poisson": {
    prior: zerosPrior,
    density: ({ y }, a, zero) => log((y === 0 ? logistic(zero) : 0) + logistic(-zero) * exp(logPoisson(y, a))),
    mean: (a, zero) => logistic(-zero) * exp(a),
    span: [-12, 3],
  },
  "hurdle poisson": {
    prior: zerosPrior,
    density: ({ y }, a, zero) =>
      y === 0 ? log(logistic(zero)) : log(logistic(-zero)) + logPoisson(y, a) - log1p(-exp(-exp(a))),
    mean: (a, zero) => (logistic(-zero) * exp(a)) / (1 - exp(-exp(a))),
    span: [-6, 2],
  },
  categorical: {
    // Three independent levels leave two differences that are correlated by a half.
    prior: () => (car, walk) => logNormal(car, 0, 2.5) + logNormal(walk, car / 2, 2.5 * sqrt(0.75)),
    density: ({ y }, car, walk) => ({ bus: 0, car, walk })[y] - log(1 + exp(car) + exp(walk)),
    mean: (car, walk) => (1 + 2 * exp(car) + 3 * exp(walk)) / (1 + exp(car) + exp(walk)),
    span: [-8, 2],
  },
};

for (const [name, integral] of Object.entries(INTEGRALS)) {
  test(`${name}: the posterior, evidence and predictions are those of quadrature`, async () => {
    const { model = MODELS[name], prior, density, second = (t) => t, span = [-3, 2] } = integral;
    const rows = rowsOf(model, 30);
    const logPrior = prior(
      rows.map(({ y }) => y),
      rows,
    );
    const logDensity = (a, t) => logPrior(a, t) + sum(rows.map((row) => density(row, a, t)));
    const { evidence, expect } = quadrature(logDensity, [-2, 3], span, 90);

    const got = await fit(rows, `${model.leftSide} ~ 1`, { ...model.options, parts: undefined, ...FIXED });
    near(got.evidence.value, evidence, 4 * got.evidence.se + 1e-3);
    for (const [j, value] of [(a) => a, (_, t) => second(t)].entries()) {
      const want = expect(value);
      const sd = sqrt(expect((a, t) => (value(a, t) - want) ** 2));
      near(got.parameters[j].mean, want, 4 * got.parameters[j].mcse + 1e-3 * sd);
      near(got.parameters[j].sd, sd, 0.05 * sd);
    }
    const predicted = await evaluate(got, rows.slice(0, 8));
    near(predicted.mean[0], expect(integral.mean), 0.08 * predicted.latentSd[0]);
    for (const [i, found] of predicted.logDensity.entries()) {
      near(found, log(expect((a, t) => exp(density(rows[i], a, t)))), 0.03);
    }
  });
}

test("ordinal: without predictors the shares have a Dirichlet posterior", async () => {
  const table = { y: ["low", "medium", "high", "very high"], n: [3, 11, 1, 6] };
  const got = await fit(table, "y | freq(n) ~ 1", FIXED);
  near(got.evidence.value, logGamma(4) + sum(table.n.map((n) => logGamma(n + 1))) - logGamma(25), 4 * got.evidence.se);
  const { probabilities } = await evaluate(got, table);
  for (const [k, level] of table.y.entries()) near(probabilities[level][0], (table.n[k] + 1) / 25, 0.004);
  // The logit of a Beta(a, b) variable has the mean ψ(a) − ψ(b).
  const harmonic = (count) => sum(range(count - 1).map((k) => 1 / (k + 1)));
  for (const [k, below] of [4, 16, 18].entries()) {
    near(got.parameters[k].mean, harmonic(below) - harmonic(25 - below), 4 * got.parameters[k].mcse);
  }
  assert.deepEqual(
    got.parameters.map(({ name }) => name),
    ["low|medium", "medium|high", "high|very high"],
  );
});

test("known errors give the precision-weighted mean", async () => {
  const rows = rowsOf(MODELS["gaussian with known errors"], 12);
  const got = await fit(rows, "y | se(s) ~ 1", { prior: { variance: 4 } });
  const precision = 1 / 4 + sum(rows.map(({ s }) => s ** -2));
  const centre = sum(rows.map(({ y, s }) => y / s ** 2)) / precision;
  assert.equal(got.parameters.length, 1);
  near(got.parameters[0].mean, centre);
  near(got.parameters[0].sd, 1 / sqrt(precision));
  const joint = logNormal(centre, 0, 2) + sum(rows.map(({ y, s }) => logNormal(y, centre, s)));
  near(got.evidence.value, joint - logNormal(centre, centre, 1 / sqrt(precision)));
});

test("lognormal is gaussian on the log, with the Jacobian in its evidence", async () => {
  const rows = rowsOf(MODELS.lognormal, 40);
  const [got, want] = [await fit(rows, "y ~ x", { family: "lognormal" }), await fit(rows, "log(y) ~ x")];
  for (const [j, { mean, sd }] of want.parameters.entries()) {
    near(got.parameters[j].mean, mean);
    near(got.parameters[j].sd, sd);
  }
  near(got.evidence.value, want.evidence.value - sum(rows.map(({ y }) => log(y))));
});

test("a hurdle is a logistic model of the zeros beside a model of the rest", async () => {
  const rows = rowsOf(MODELS["hurdle gamma"], 150);
  const settings = { ...FIXED, prior: { variance: 4 } };
  const whole = await fit(rows, "y ~ x", { ...MODELS["hurdle gamma"].options, ...settings });
  const positive = rows.filter(({ y }) => y > 0);
  const amounts = await fit(positive, "y ~ x", { family: "gamma", ...settings });
  const zeros = await fit(rows, "I(y == 0) ~ x", settings);
  near(whole.evidence.value, amounts.evidence.value + zeros.evidence.value, 0.03);
  const apart = [...amounts.parameters, ...zeros.parameters.map((one) => ({ ...one, name: `zero ~ ${one.name}` }))];
  for (const want of apart) {
    near(whole.parameters.find(({ name }) => name === want.name).mean, want.mean, 0.05 * want.sd);
  }
});
