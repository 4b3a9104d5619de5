// The default prior widens to reach what the data show, by a rule that no choice of coding can change.
import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, families, fit, simulatePrior } from "credence";
import fc from "fast-check";
import { logistic, mean, near, randomSource, range } from "../support/examples.mjs";
import { DRAW } from "../support/families.mjs";

const DOSES = { dose: [0, 1, 3, 10, 30, 100, 300], dead: [8, 12, 27, 92, 100, 100, 100] };
const DEATHS = "cbind(dead, 100 - dead) ~ dose";

test("priors says how far a default was widened, and scale multiplies the result", async () => {
  const slope = async (prior) => (await describe(DOSES, DEATHS, { prior })).priors[1];
  const [widened, fixed, doubled] = [await slope({}), await slope({ widen: false }), await slope({ scale: 2 })];
  near(fixed.sd, 1 / Math.sqrt(mean(DOSES.dose.map((dose) => dose ** 2)) - mean(DOSES.dose) ** 2));
  near(widened.widenedFrom, fixed.sd);
  near(widened.sd, 2 * 0.498, 0.05);
  near(doubled.sd, 2 * widened.sd);
  near(doubled.widenedFrom, 2 * fixed.sd);
  assert.equal(fixed.widenedFrom, undefined);
  const own = await slope({ terms: { dose: { sd: 0.01 } } });
  assert.deepEqual([own.sd, own.widenedFrom], [0.01, undefined]);
});

test("prior predictions come from the widened prior", async () => {
  const data = { x: range(30), y: range(30).map((x) => x + Math.sin(x * x)) };
  const { sd, widenedFrom } = (await describe(data, "y ~ x")).priors[1];
  assert.ok(sd > 1.9 * widenedFrom);
  const spreadAt = async (x) => {
    const { expected } = await simulatePrior(data, "y ~ x", { at: [{ x }], count: 10_000 });
    return Math.sqrt(mean(expected.values.map((value) => value ** 2)));
  };
  near((await spreadAt(1e6)) / 1e6, sd, 0.03 * sd);
});

const PREDICTORS = {
  skewed: ({ normal }) => Math.exp(1.5 * normal()),
  "heavy-tailed": ({ uniform }) => Math.tan(Math.PI * (uniform() - 0.5)),
  outlying: ({ normal }, row) => (row === 5 ? 999 : normal()),
};
/** An amount or a share has no room for the farthest values, so they are brought in. */
function withinRange(x, draw) {
  const held = Math.max(-100, Math.min(x, 100));
  return { x: held, y: draw(held) };
}

// A count's mean falls towards the far values, which would otherwise overflow it.
const FAMILIES = {
  gaussian: (x, slope, { normal }) => ({ x, y: slope * x + normal() }),
  bernoulli: (x, slope, { binomial }) => ({ x, y: binomial(1, logistic(slope * x - 1)) }),
  binomial: (x, slope, { binomial }) => ({ x, y: binomial(5, logistic(slope * x - 1)) }),
  poisson: (x, slope, { count }) => ({ x: Math.abs(x), y: count(Math.exp(2 - slope * Math.abs(x))) }),
  negbinomial: (x, slope, { count }) => ({ x: Math.abs(x), y: count(Math.exp(2 - slope * Math.abs(x)), 0.6) }),
  student: (x, slope, random) => ({ x, y: DRAW.student(slope * x, random) }),
  lognormal: (x, slope, random) => withinRange(x, (held) => DRAW.lognormal(slope * held, random)),
  gamma: (x, slope, random) => withinRange(x, (held) => DRAW.gamma(slope * held, random)),
  weibull: (x, slope, random) => withinRange(x, (held) => DRAW.weibull(slope * held, random)),
  beta: (x, slope, random) => withinRange(x, (held) => DRAW.beta((slope * held) / 100, random)),
  ordinal: (x, slope, random) => ({ x, y: DRAW.ordinal(slope * x - 1, random) }),
  categorical: (x, slope, random) => ({ x, y: DRAW.categorical(slope * x - 1, random) }),
};

test("every family of the registry is among these", async () => {
  assert.deepEqual((await families()).map(({ name }) => name).sort(), Object.keys(FAMILIES).sort());
});

for (const [family, rowAt] of Object.entries(FAMILIES)) {
  for (const [shape, draw] of Object.entries(PREDICTORS)) {
    test(`${family}, ${shape} predictor: the default is within half an sd of the flat prior's answer`, async () => {
      const formula = `${family === "binomial" ? "cbind(y, 5 - y)" : "y"} ~ x + z + g`;
      const problems = [fc.nat(), fc.integer({ min: 300, max: 900 }), fc.constantFrom(0.5, 1, 2)];
      const property = fc.asyncProperty(...problems, async (seed, rows, slope) => {
        const random = randomSource(seed);
        const data = range(rows).map((i) => ({
          ...rowAt(draw(random, i), slope, random),
          z: random.normal(),
          g: "aaabbc"[i % 6],
        }));
        const got = await fit(data, formula, { family });
        const flat = await fit(data, formula, { family, prior: { variance: 1e6 } });
        assert.deepEqual(got.diagnostics.problems, []);
        for (const [j, want] of flat.parameters.entries()) near(got.parameters[j].mean, want.mean, want.sd / 2);
      });
      await fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
    });
  }
}

/** Steep in x and in g, with their interaction. */
function steepCells() {
  const { binomial, normal } = randomSource(3);
  return range(60).map((i) => {
    const [x, g, n] = [Math.exp(1.5 * normal()), "aaabbc"[i % 6], 4 + (i % 9)];
    const eta = { a: x - 2, b: 2 * x + 1, c: 0.5 * x - 4 }[g];
    return { x, g, n, k: binomial(n, logistic(eta)), y: x + 0.1 * eta + normal() };
  });
}

for (const response of ["y", "cbind(k, n - k)"]) {
  test(`${response}: widening does not depend on units, zeros, reference levels or names`, async () => {
    const [data, formula] = [steepCells(), `${response} ~ x * g`];
    const want = await fit(data, formula, { method: "laplace" });
    assert.ok(want.priors[1].widenedFrom < want.priors[1].sd);
    const codings = [
      fc.constantFrom(1e-6, -1, 37, 1e8),
      fc.integer({ min: -2000, max: 2000 }),
      fc.shuffledSubarray([..."pqr"], { minLength: 3 }),
      fc.constantFrom(..."pqr"),
      fc.constantFrom("x * g", "g * x"),
    ];
    const property = fc.asyncProperty(...codings, async (unit, zero, names, reference, terms) => {
      const recoded = data.map((row) => ({ ...row, x: (row.x + zero) * unit, g: names["abc".indexOf(row.g)] }));
      const got = await fit(recoded, `${response} ~ ${terms}`, { method: "laplace", references: { g: reference } });
      near(got.evidence.value, want.evidence.value, 1e-4);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
}

test("rows widen as their totals do", async () => {
  const cells = steepCells();
  const rows = cells.flatMap(({ x, g, n, k }) => range(n).map((i) => ({ x, g, y: Number(i < k) })));
  const [byRow, byTotal] = [await describe(rows, "y ~ x * g"), await describe(cells, "cbind(k, n - k) ~ x * g")];
  for (const [j, { sd }] of byTotal.priors.entries()) near(byRow.priors[j].sd, sd, 1e-4 * sd);
});
