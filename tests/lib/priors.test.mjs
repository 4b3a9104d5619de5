import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, fit, predict, simulatePrior } from "credence";
import fc from "fast-check";
import { codesOf, mean, near, refuses } from "../support/examples.mjs";
import { noiseColumns, problem } from "../support/regressions.mjs";

const { data } = problem("gaussian", 45);
const evidence = async (...call) => (await fit(...call)).evidence.value;

test("the default prior does not depend on a predictor's units or zero", async () => {
  const want = await evidence(data, "y ~ g * x + I(x^2)");
  const property = fc.asyncProperty(
    fc.integer({ min: -12, max: 12 }),
    fc.integer({ min: -2000, max: 2000 }),
    async (power, zero) => {
      const moved = data.map((row) => ({ ...row, x: (row.x + zero) * 10 ** power }));
      near(await evidence(moved, "y ~ g * x + I(x^2)"), want, 1e-6);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("nor on how the categories are coded", async () => {
  const want = await evidence(data, "y ~ g * x");
  near(await evidence(data, "y ~ g * x", { references: { g: "c" } }), want);
  // These are the same prior, but it widens term by term.
  const fixed = { prior: { widen: false } };
  near(await evidence(data, "y ~ 0 + g + g:x", fixed), await evidence(data, "y ~ g * x", fixed));
  const [withIntercept, without] = [await fit(data, "y ~ g"), await fit(data, "y ~ 0 + g")];
  near(without.parameters[1].mean, withIntercept.parameters[0].mean + withIntercept.parameters[1].mean);
  assert.deepEqual(without.notes, []);
});

test("the default prior has the stated scales", async () => {
  const columns = noiseColumns(2000, 9);
  const counts = { ...columns, y: new Float64Array(2000).fill(3), exposure: new Float64Array(2000).fill(10) };
  const { priors } = await describe(counts, "y ~ . - exposure + offset(log(exposure))", { family: "negbinomial" });
  near(priors[0].mean, Math.log(6000.5 / 20_000));
  assert.equal(priors[0].sd, 2.5);
  near(priors[1].sd, 1, 0.048);
  assert.deepEqual(priors.at(-1), {
    name: "overdispersion",
    distribution: "exponential",
    mean: 1,
    sd: 1,
    isDefault: true,
  });
  const origin = await describe({ x: [3, 4, 5, 0], y: [6, 8, 10, 0] }, "y ~ 0 + x", { prior: { widen: false } });
  near(origin.priors[0].sd, 2);
});

test("a term's own prior leaves the default, and a coefficient's wins over its term's", async () => {
  const prior = { terms: { gc: { mean: -2, sd: 1e-6 }, g: { mean: 5, sd: 1e-6 } }, intercept: { mean: 1, sd: 9 } };
  const got = await fit(data, "y ~ x + g", { prior: { ...prior, widen: false } });
  near(got.parameters[2].mean, 5, 1e-9);
  near(got.parameters[3].mean, -2, 1e-9);
  assert.deepEqual(
    got.priors.map(({ isDefault }) => isDefault),
    [false, true, false, false, true],
  );
  near(got.priors[1].sd, (await describe(data, "y ~ x", { prior: { widen: false } })).priors[1].sd);
});

test("prior.scale multiplies every coefficient's sd", async () => {
  near(
    await evidence(data, "y ~ x", { prior: { variance: 1, scale: 3 } }),
    await evidence(data, "y ~ x", { prior: { variance: 9 } }),
  );
});

test("prior predictions spread as the prior says", async () => {
  const options = { prior: { variance: 4 }, noiseVariance: 9, count: 20_000, at: [{ x: 2 }] };
  const { expected, observations } = await simulatePrior(data, "y ~ x", options);
  near(mean(expected.values.map((value) => value ** 2)), 20, 0.8);
  near(mean(observations.values.map((value) => value ** 2)), 29, 1.2);
});

test("a constant is dropped, a dependent column is named, and a row that breaks either is left empty", async () => {
  const tied = data.map((row) => ({ ...row, total: row.x + 2 * row.z + 7, site: 3 }));
  const got = await fit(tied, "y ~ x + z + total + site");
  assert.deepEqual(codesOf(got), ["constant-column", "collinear"]);
  assert.match(got.notes[1].message, /effects of x, z and total/);
  near(got.evidence.value, await evidence(tied, "y ~ total + z + x"));
  near(await evidence(data, "y ~ x + I(2 * x + 7)"), await evidence(data, "y ~ x"));
  const predicted = await predict(got, { x: [1, 1, 1], z: [50, 1, 1], total: [108, 11, 10], site: [3, 3, 4] });
  assert.deepEqual([...predicted.mean].map(Number.isNaN), [false, true, true]);
  assert.match(predicted.notes[0].message, /total and site/);
});

test("an empty cell of an interaction cannot be predicted, wherever it is", async () => {
  const crossed = data.map((row, i) => ({ ...row, h: "pq"[i % 2] }));
  for (const empty of ["ap", "aq", "cq"]) {
    const got = await fit(
      crossed.filter(({ g, h }) => g + h !== empty),
      "y ~ g * h",
    );
    const { mean: predicted } = await predict(got, crossed);
    assert.deepEqual(
      [...predicted].map(Number.isNaN),
      crossed.map(({ g, h }) => g + h === empty),
    );
  }
});

test("under the user's own prior nothing is dropped, but the dependence is named", async () => {
  const got = await fit(
    data.map((row) => ({ ...row, twin: row.x })),
    "y ~ x + twin",
    { prior: { variance: 1 } },
  );
  assert.deepEqual(codesOf(got), ["collinear"]);
  near(got.parameters[1].mean, got.parameters[2].mean);
});

test("a constant gaussian response is refused", () =>
  refuses(
    () => fit({ x: [1, 2, 3], y: [4, 4, 4] }, "y ~ x", { family: "gaussian" }),
    "constant-response",
    /y is constant/,
  ));

test("columns that nearly add up to a constant keep every coefficient and predict every row", async () => {
  for (const digits of [6, 7, 8, 9, 12]) {
    const shares = data.map(({ x, z, y }) => {
      const [a, b, c] = [x * x, z * z, 1].map((part) => Number((part / (x * x + z * z + 1)).toFixed(digits)));
      return { a, b, c, far: 10 ** digits + x, y };
    });
    for (const formula of ["y ~ 0 + a + b + c", "y ~ 0 + far"]) {
      // Wide enough not to pull a model through the origin towards zero.
      const got = await fit(shares, formula, { prior: { scale: 2.5 } });
      assert.equal(got.parameters.length, got.terms.length + 1);
      near(mean((await predict(got, shares)).mean), mean(data.map(({ y }) => y)), 0.01);
    }
  }
});
