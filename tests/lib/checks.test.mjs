import assert from "node:assert/strict";
import { test } from "node:test";
import {
  check,
  checkPrior,
  effect,
  effects,
  evaluate,
  fit,
  predict,
  score,
  scoreEvaluation,
  typicalCase,
} from "credence";
import { codesOf, logistic, mean, near, randomSource, range, refuses, sum } from "../support/examples.mjs";
import { FAMILIES, problem } from "../support/regressions.mjs";

function simulated(count, seed, observe) {
  const random = randomSource(seed);
  return range(count).map(() => {
    const x = 4 * random.uniform() - 2;
    return { x, y: observe(random, x) };
  });
}

const misfitsOf = async (data, family, formula = "y ~ x") =>
  codesOf(await check(await fit(data, formula, { family }), data));

test("a score has its textbook values", async () => {
  // The posterior of the mean is N(2, 1/4), so a new observation is N(2, 5/4).
  const model = await fit({ y: [1, 3, 4] }, "y ~ 1", { prior: { variance: 1 }, noiseVariance: 1 });
  const held = { y: [2, 3, null, 6] };
  const got = await score(model, held);
  assert.deepEqual([got.rows, got.coverage, got.correct], [3, 2 / 3, undefined]);
  near(got.rmse, Math.sqrt(17 / 3));
  near(got.meanLogDensity, -0.5 * Math.log(2 * Math.PI * 1.25) - 17 / 3 / 2.5);
  assert.equal((await score(model, held, { level: 0.5 })).coverage, 1 / 3);
  await refuses(() => score(model, { y: [null] }), "no-rows", /No row/);
});

test("a yes-or-no score counts the right guesses", async () => {
  const model = await fit(
    simulated(200, 1, (random, x) => random.uniform() < logistic(3 * x)),
    "y ~ x",
  );
  assert.equal((await score(model, { x: [-2, -2, 2, 2, 2], y: [false, true, true, true, false] })).correct, 3);
});

const rightModels = {
  gaussian: (random, x) => x + random.normal(),
  bernoulli: (random, x) => random.binomial(1, logistic(x - 1)),
  binomial: (random, x) => random.binomial(5, logistic(x)),
  poisson: (random, x) => random.count(Math.exp(x)),
  negbinomial: (random, x) => random.count(Math.exp(1 + x), 0.8),
};
for (const [family, observe] of Object.entries(rightModels)) {
  test(`checks find nothing wrong with a right ${family} model`, async () => {
    const formula = family === "binomial" ? "cbind(y, 5 - y) ~ x" : "y ~ x";
    for (const count of [50, 400])
      assert.deepEqual(await misfitsOf(simulated(count, count, observe), family, formula), []);
  });
}

for (const [code, family, observe] of [
  ["residual-pattern", "gaussian", (random, x) => x + x * x + random.normal()],
  ["residual-pattern", "bernoulli", (random, x) => random.binomial(1, logistic(x + 1.5 * x * x - 2))],
  ["overdispersion", "poisson", rightModels.negbinomial],
  ["underdispersion", "poisson", (random) => random.binomial(6, 0.7)],
  ["zeros", "poisson", (random) => random.binomial(1, 0.7) * random.count(6)],
  ["uneven-spread", "gaussian", (random, x) => x + Math.exp(x / 2) * random.normal()],
  ["skewed-residuals", "gaussian", (random, x) => x + random.exponential()],
  ["impossible-values", "gaussian", (random) => random.exponential()],
]) {
  test(`checks find ${code} in a wrong ${family} model`, async () => {
    const found = await misfitsOf(simulated(400, 2, observe), family);
    assert.ok(found.includes(code), `found ${found}`);
  });
}

test("many columns are not mistaken for too little scatter", async () => {
  const { normal } = randomSource(6);
  const data = Object.fromEntries(range(150).map((j) => [`x${j}`, range(900).map(normal)]));
  assert.deepEqual(await misfitsOf(data, "gaussian", "x0 ~ ."), []);
});

test("held-out rows are all checked, wherever the fitted table had gaps", async () => {
  const training = simulated(40, 7, rightModels.gaussian).map((row, i) => (i < 9 ? { ...row, x: null } : row));
  const { score } = await check(await fit(training, "y ~ x"), simulated(40, 8, rightModels.gaussian));
  assert.equal(score.rows, 40);
});

test("an outlier is named by its row in the table", async () => {
  const data = simulated(100, 3, rightModels.gaussian);
  data[4].x = null;
  data[41].y += 12;
  const { notes, residuals } = await check(await fit(data, "y ~ x"), data);
  assert.match(notes.find(({ code }) => code === "outliers").message, /row 42 /);
  assert.equal(residuals.rows[residuals.value.indexOf(Math.max(...residuals.value))], 41);
});

const noteOn = async (code, data, formula = "y ~ x") =>
  (await check(await fit(data, formula), data)).notes.find((note) => note.code === code)?.message;

test("rows that hide one another by pulling together are named", async () => {
  const { normal } = randomSource(9);
  const data = range(60)
    .map(() => ({ x: normal(), z: normal() }))
    .map((row) => ({ ...row, y: row.x + 3 * row.z + 0.5 * normal() }));
  for (const row of [3, 20, 21, 47]) data[row] = { x: 6 + 0.3 * normal(), z: 0, y: 0.5 * normal() };
  const { residuals } = await check(await fit(data, "y ~ x + z"), data);
  assert.ok(Math.max(...residuals.value.map(Math.abs)) < 3, "no row stands out alone");
  assert.match(await noteOn("outliers", data, "y ~ x + z"), /rows 4, 21, 22 and 48 /);
  for (const row of [3, 20, 21, 47]) data[row].y += data[row].x;
  assert.equal(await noteOn("outliers", data, "y ~ x + z"), undefined);
});

test("spread that follows a predictor is named, with its harm to the coefficients", async () => {
  const bulging = simulated(300, 10, (random, x) => x + (Math.abs(x) < 0.6 ? 3 : 1) * random.normal());
  assert.match(await noteOn("uneven-spread", bulging), /where x is -0\.\d+ to 0\.\d+ as where.*coefficients/);
  const { normal } = randomSource(11);
  const arms = range(200).map((i) => ({ x: i, arm: i % 5 ? "old" : "new", y: i + (i % 5 ? 1 : 3) * normal() }));
  assert.match(await noteOn("uneven-spread", arms, "y ~ x + arm"), /where arm is "new" as where it is "old"/);
  const wavy = simulated(300, 12, (random, x) => x + (x < -1 ? 1.3 * Math.sin(12 * x) : random.normal()));
  assert.match(await noteOn("uneven-spread", wavy), /as where it is -1\.9/);
});

test("rows with one fitted value share a bin, even when sorted by their response", async () => {
  const data = range(200).map((i) => ({ g: i < 100 ? "a" : "b", y: i % 100 < (i < 100 ? 20 : 70) }));
  const { calibration, binnedResiduals, overlay, notes } = await check(await fit(data, "y ~ g"), data);
  assert.deepEqual(
    [[...calibration.value], [...overlay.x], [...overlay.observed], notes],
    [[0.2, 0.7], [0, 1], [0.55, 0.45], []],
  );
  const p = calibration.fitted[0];
  near(binnedResiduals.value[0], 0.2 - p);
  near(binnedResiduals.upper[0], 1.959964 * Math.sqrt((p * (1 - p)) / 100), 1e-6);
  near(mean(overlay.simulated.map((shares) => shares[1])), 0.45, 0.02);
});

test("a large table is sampled evenly, from the rows that were used", async () => {
  const data = simulated(60_000, 4, rightModels.gaussian).map((row, i) => (i < 30_000 ? { ...row, y: null } : row));
  const got = await check(await fit(data, "y ~ x"), data);
  assert.deepEqual([got.score.rows, got.notes], [10_000, []]);
  near(got.residuals.rows.length, 2000, 5);
  near(mean(got.residuals.rows), 45_000, 600);
  near(got.score.coverage, 0.95, 0.01);
});

test("a prior check sets the data beside draws from the prior", async () => {
  const data = { y: ["no", "yes", "yes", "yes", null] };
  const got = await checkPrior(data, "y ~ 1", { event: "no", prior: { intercept: { mean: 30, sd: 1 } }, count: 7 });
  assert.deepEqual(
    [[...got.x], [...got.observed]],
    [
      [0, 1],
      [0.75, 0.25],
    ],
  );
  assert.deepEqual(
    got.simulated.map((shares) => [...shares]),
    Array(7).fill([0, 1]),
  );
  const counts = await checkPrior(simulated(50, 5, rightModels.poisson), "y ~ x", { family: "poisson" });
  for (const shares of [counts.observed, ...counts.simulated]) near(sum(shares), 1);
});

const trial = range(31).map((i) => ({ x: i, g: "babcb"[i % 5], dose: [10, 9, 10][i % 3], y: i / 3 + Math.sin(i * i) }));

test("an effect is the prediction along one predictor, with the others at typical values", async () => {
  const model = await fit([...trial, { x: 1000, g: "a", dose: 9, y: null }], "y ~ poly(x, 2) + g + factor(dose)");
  const got = await effect(model, [...trial, { x: 1000, g: "a", dose: 9, y: null }], "x");
  assert.deepEqual([got.type, got.x[0], got.x.at(-1)], ["number", 0, 30]);
  assert.deepEqual(got.heldAt, [
    { column: "g", value: "b" },
    { column: "dose", value: "10" },
  ]);
  const want = await predict(
    model,
    Array.from(got.x, (x) => ({ x, g: "b", dose: 10 })),
  );
  assert.deepEqual([got.mean, got.lower, got.upper], [want.mean, want.meanLower, want.meanUpper]);
  assert.deepEqual([[...got.points.x], [...got.points.y]], [trial.map(({ x }) => x), trial.map(({ y }) => y)]);
});

test("the effect of a category runs over its levels", async () => {
  const model = await fit(trial, "y ~ x + factor(dose)");
  const got = await effect(model, trial, "dose");
  assert.deepEqual([got.type, got.levels, [...got.x]], ["category", ["9", "10"], [0, 1]]);
  assert.deepEqual([got.heldAt, [...got.points.x.slice(0, 3)]], [[{ column: "x", value: 15 }], [1, 0, 1]]);
  near(got.mean[1] - got.mean[0], model.parameters[2].mean);
  await refuses(() => effect(model, trial, "g"), "invalid-option", /"g" is not a predictor.*"x" and "dose"/);
});

test("an effect says why it has a gap", async () => {
  const holed = trial.filter(({ g, dose }) => !(g === "c" && dose === 10));
  const got = await effect(await fit(holed, "y ~ g * factor(dose)"), holed, "g");
  assert.deepEqual([[...got.mean].map(Number.isNaN), codesOf(got)], [[false, false, true], ["gap"]]);
});

test("predictors that fix one another are held as in a real row", async () => {
  const random = randomSource(5);
  const rooms = Array.from({ length: 60 }, () => {
    const [wall, roof, glass] = [random.uniform() ** 3, random.uniform() ** 3, random.uniform()];
    return { wall, roof, surface: wall + roof, glass, heat: wall + 2 * glass + 0.1 * random.normal() };
  });
  const model = await fit(rooms, "heat ~ wall + roof + surface + glass");
  const [wall, roof, surface] = (await typicalCase(model, rooms)).columns.map(({ values }) => values[0]);
  assert.ok(rooms.some((room) => room.wall === wall && room.roof === roof && room.surface === surface));

  const free = await effect(model, rooms, "glass");
  assert.deepEqual([free.mean.every(Number.isFinite), free.notes], [true, []]);
  assert.deepEqual(
    free.heldAt.map(({ value }) => value),
    [wall, roof, surface],
  );
  assert.match((await effect(model, rooms, "roof")).notes[0].message, /roof is fixed by the other predictors/);
});

test("an effect's points are moved to the held offset", async () => {
  const claims = { x: [1, 2, 3, 4, 5], years: [1, 4, 2, 8, 0.5], y: [3, 8, 6, 40, 0] };
  const moved = async (formula, family) => (await effect(await fit(claims, formula, { family }), claims, "x")).points.y;
  for (const [row, y] of (await moved("y ~ x + offset(log(years))", "poisson")).entries())
    assert.ok(Math.abs(y - [6, 4, 6, 10, 0][row]) < 1e-9);
  for (const [row, y] of (await moved("y ~ x + offset(years)", "gaussian")).entries())
    assert.ok(Math.abs(y - [4, 6, 6, 34, 1.5][row]) < 1e-9);
});

test("effects together, and the score of an evaluation, equal those computed alone", async () => {
  for (const family of FAMILIES) {
    const { data, response } = problem(family, 40);
    const model = await fit(data, `${response} ~ x + g`, { family });
    const alone = [await effect(model, data, "g"), await effect(model, data, "x")];
    assert.deepEqual(await effects(model, data, ["g", "x"]), alone);
    assert.deepEqual(await scoreEvaluation(model, await evaluate(model, data)), await score(model, data));
    await refuses(effects(model, data, "x"), "invalid-option", /array of column names/);
    await refuses(scoreEvaluation(model, await predict(model, data)), "invalid-option", /evaluate/);
  }
});
