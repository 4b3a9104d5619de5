// Each family's intervals against new rows, and its leave-one-out against refits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, families, fit, loo, predict } from "credence";
import { mean, near, range, sum } from "../support/examples.mjs";
import { DRAW, MODELS, rowsOf } from "../support/families.mjs";

test("every family of the registry has data in these tests", async () => {
  assert.deepEqual((await families()).map(({ name }) => name).sort(), Object.keys(DRAW).sort());
});

/** On the scale of a prediction, before any censoring. */
function outcomeOf({ y, truth = y }, { family, response: { levels, scores } }) {
  if (scores) return scores[levels.indexOf(String(y))];
  return family === "binomial" ? y / 5 : truth;
}

for (const [name, model] of Object.entries(MODELS)) {
  const formula = `${model.leftSide} ~ x`;

  test(`${name}: predictions have the mean, spread and tails of new rows`, async () => {
    const fitted = await fit(rowsOf(model, 4000), formula, model.options);
    assert.deepEqual(fitted.diagnostics.problems, []);
    const fresh = rowsOf(model, 3000, 2);
    const got = await predict(fitted, fresh, { level: 0.8 });
    const outcomes = fresh.map((row) => outcomeOf(row, fitted));
    const share = (holds) => mean(outcomes.map((y, i) => Number(holds(y, i))));
    // An end that is a possible value has a tenth of the rows beyond it, or fewer, and a tenth or more if it counts too.
    const margin = 0.025;
    assert.ok(share((y, i) => y < got.lower[i] - 1e-9) < 0.1 + margin, "too many below");
    assert.ok(share((y, i) => y <= got.lower[i] + 1e-9) > 0.1 - margin, "too few below");
    assert.ok(share((y, i) => y > got.upper[i] + 1e-9) < 0.1 + margin, "too many above");
    assert.ok(share((y, i) => y >= got.upper[i] - 1e-9) > 0.1 - margin, "too few above");
    const scores = outcomes.map((y, i) => (y - got.mean[i]) / got.sd[i]);
    near(mean(scores), 0, 0.08);
    near(Math.sqrt(mean(scores.map((score) => score ** 2))), 1, 0.1);
    if (got.probabilities) near(sum(Object.values(got.probabilities).map((column) => column[0])), 1);
  });

  test(`${name}: leave-one-out agrees with refitting`, async () => {
    const rows = rowsOf(model, 30, 3);
    // The default prior is placed by the rows, so it would move with each refit.
    const { priors } = await fit(rows, formula, { ...model.options, method: "laplace" });
    const hasSigma = priors.some(({ name }) => name === "sigma");
    const options = { ...model.options, prior: { variance: 2, ...(hasSigma && { sigma: { mean: 1 } }) } };
    const { pointwise, elpd, unreliable } = await loo(await fit(rows, formula, options), rows);
    assert.deepEqual(unreliable, []);
    near(elpd, sum(pointwise));
    const worst = range(rows.length).sort((a, b) => pointwise[a] - pointwise[b]);
    for (const row of [worst[0], worst[15]]) {
      const others = rows.filter((_, i) => i !== row);
      const refit = await fit(others, formula, { ...options, draws: 20_000 });
      const [want] = (await evaluate(refit, [rows[row]])).logDensity;
      near(pointwise[row], want, 0.03 + 0.03 * Math.abs(want));
    }
  });
}
