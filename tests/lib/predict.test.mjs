import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, fit, loo, predict, selectRows, simulate, toTable } from "credence";
import { mean, near, range, refuses, sum } from "../support/examples.mjs";
import { FAMILIES, logNormal, noiseColumns, problem } from "../support/regressions.mjs";

test("with known noise, one weight has the textbook posterior", async () => {
  const model = await fit({ x: [1, 2], y: [1, 3] }, "y ~ 0 + x", { prior: { variance: 1 }, noiseVariance: 1 });
  const got = await evaluate(model, [{ x: 3, y: 2 }], { level: 0.9 });
  near(got.mean[0], 3.5);
  near(got.latentSd[0], Math.sqrt(1.5));
  near(got.upper[0], 3.5 + 1.6448536269514722 * Math.sqrt(2.5));
  near(got.logDensity[0], logNormal(2, 3.5, Math.sqrt(2.5)));
});

for (const family of FAMILIES) {
  for (const method of ["auto", "laplace"]) {
    test(`${family}, ${method}: predictions describe the model's own simulations`, async () => {
      const { data, response } = problem(family, 30);
      const model = await fit(data, `${response} ~ x`, { family, method });
      for (const row of [
        { x: 0.2, y: 1, n: 40 },
        { x: 3, y: 1, n: 40 },
      ]) {
        const got = Object.fromEntries(
          Object.entries(await predict(model, [row], { level: 0.8 })).map(([key, values]) => [key, values[0]]),
        );
        const { expected, observations } = await simulate(model, [row], { count: 40_000 });
        const share = (matrix, isIn) => mean(matrix.values.map(isIn));
        near(mean(expected.values), got.mean, 0.03 * got.latentSd);
        near(Math.sqrt(share(observations, (y) => (y - got.mean) ** 2)), got.sd, 0.06 * got.sd);
        near(
          share(expected, (value) => value < got.meanUpper),
          0.9,
          0.01,
        );
        for (const [end, probability] of [
          [got.lower, 0.1],
          [got.upper, 0.9],
        ]) {
          assert.ok(share(observations, (y) => y < end) < probability + 0.01, `${end} is too high`);
          assert.ok(share(observations, (y) => y <= end) > probability - 0.01, `${end} is too low`);
        }
      }
    });
  }

  test(`${family}: leave-one-out matches refitting, outlier included`, async () => {
    const { data, response } = problem(family, 24);
    data[0] = { ...data[0], x: 5, y: family === "gaussian" ? -40 : 0 };
    const scale = { gaussian: { sigma: { mean: 1 } } }[family];
    const options = { family, prior: { variance: 4, ...scale }, draws: 40_000 };
    const got = await loo(await fit(data, `${response} ~ x`, options), data);
    assert.deepEqual(got.unreliable, []);
    near(got.elpd, sum(got.pointwise));
    for (const row of [1, 2]) {
      const others = await fit(data.toSpliced(row, 1), `${response} ~ x`, options);
      near(
        got.pointwise[row],
        (await evaluate(others, [data[row]])).logDensity[0],
        family === "gaussian" ? 1e-6 : 0.02,
      );
    }
    // The evidence gives the outlier's density, which lies too far out for draws from the other rows.
    const [all, rest] = [
      await fit(data, `${response} ~ x`, options),
      await fit(data.slice(1), `${response} ~ x`, options),
    ];
    near(got.pointwise[0], all.evidence.value - rest.evidence.value, family === "gaussian" ? 1e-6 : 0.15);
  });
}

test("rows past the refit budget are named", async () => {
  const { data } = problem("poisson", 24);
  data[6] = { ...data[6], x: 5, y: 0 };
  const model = await fit(data, "y ~ x", { family: "poisson" });
  const [repaired, left] = [await loo(model, data), await loo(model, data, { refits: 0 })];
  assert.ok(repaired.repaired.includes(6) && left.unreliable.includes(6));
  assert.match(left.notes[0].message, /\b7\b/);
});

test("leave-one-out under Laplace agrees with sampling on ample data", async () => {
  const { data } = problem("negbinomial", 1500);
  const by = async (method) => loo(await fit(data, "y ~ x + g", { family: "negbinomial", method }), data);
  const [quick, sampled] = [await by("laplace"), await by("importance")];
  near(quick.elpd, sampled.elpd, 0.25);
  near(quick.pLoo, 5, 0.7);
});

test("leave-one-out takes the fitted rows in any order, and no others", async () => {
  const { data } = problem("gaussian", 30);
  const model = await fit(data, "y ~ x");
  near((await loo(model, data.toReversed())).elpd, (await loo(model, data)).elpd);
  await refuses(() => loo(model, data.slice(1)), "different-data", /29/);
});

test("no usable rows give empty predictions", async () => {
  const { data } = problem("bernoulli", 30);
  const got = await predict(await fit(data, "y ~ x"), [{ x: null }]);
  assert.deepEqual([...got.mean], [Number.NaN]);
  assert.match(got.skipped[0].reason, /x is missing/);
});

test("a wild count gets its true leave-one-out density, however it was fitted", async () => {
  for (const rows of [100, 20_000]) {
    const y = Array.from({ length: rows }, (_, i) => (i === 0 ? 5000 : 3 + (i % 5)));
    const options = { family: "poisson", prior: { variance: 9 } };
    const [all, rest] = [await fit({ y }, "y ~ 1", options), await fit({ y: y.slice(1) }, "y ~ 1", options)];
    near((await loo(all, { y })).pointwise[0], all.evidence.value - rest.evidence.value, 0.1);
  }
});

test("leave-one-out notices a changed predictor or offset, and needs two rows", async () => {
  const { data } = problem("poisson", 30);
  const options = { family: "poisson", prior: { variance: 1 } };
  const model = await fit(data, "y ~ x + g + offset(z)", options);
  for (const change of [{ x: 9 }, { z: 1 }]) {
    await refuses(() => loo(model, data.with(3, { ...data[3], ...change })), "different-data", /same/);
  }
  await refuses(async () => loo(await fit({ y: [3] }, "y ~ 1", options), { y: [3] }), "no-rows", /2 rows/);
});

test("exact densities equal ratios of evidences, with few rows and far into the tail", async () => {
  const options = { family: "gaussian", prior: { variance: 1, sigma: { mean: 1 } } };
  for (const [rows, columns] of [
    [3, 1],
    [10, 7],
    [10, 8],
    [10, 9],
    [10, 20],
  ]) {
    const all = toTable({ ...noiseColumns(rows, columns, 3), y: noiseColumns(rows, 1, 4).x0 });
    const model = await fit(all, "y ~ .", options);
    const { pointwise } = await loo(model, all);
    for (const row of range(rows)) {
      const others = await fit(selectRows(all, range(rows).toSpliced(row, 1)), "y ~ .", options);
      near(pointwise[row], model.evidence.value - others.evidence.value, 1e-5);
    }
  }
  const y = [...noiseColumns(40, 1).x0];
  const model = await fit({ y }, "y ~ 1", options);
  for (const far of [1, 30, 1e4]) {
    const joint = await fit({ y: [...y, far] }, "y ~ 1", options);
    near((await evaluate(model, [{ y: far }])).logDensity[0], joint.evidence.value - model.evidence.value, 1e-5);
  }
});
