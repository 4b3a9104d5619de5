// Data on which a simple method crashes or gives a confident wrong number.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, loo, predict } from "credence";
import { codesOf, near, randomSource, range, refuses, sum } from "../support/examples.mjs";
import { FAMILIES, noiseColumns, problem, wideOn } from "../support/regressions.mjs";

const message = ({ notes }, code) => notes.find((note) => note.code === code)?.message ?? "";

async function assertUsable(got, data) {
  assert.deepEqual(got.diagnostics.problems, []);
  const numbers = [
    got.evidence.value,
    ...got.parameters.flatMap(({ mean, sd, lower, upper }) => [mean, sd, lower, upper]),
  ];
  const { mean, lower, upper } = await predict(got, data);
  assert.ok(
    [...numbers, ...mean, ...lower, ...upper, (await loo(got, data, { refits: 2 })).elpd].every(Number.isFinite),
  );
}

test("separation is named, and only when it is there", async () => {
  const { data } = problem("bernoulli", 90);
  assert.deepEqual(codesOf(await fit(data, "y ~ x + z + g")), []);
  const complete = data.map((row) => ({ ...row, y: row.x > 0 }));
  const partial = data.map((row) => ({ ...row, y: row.g === "c" ? 1 : row.y }));
  for (const [rows, pattern] of [
    [complete, /\bx\b/],
    [partial, /^gc sets apart rows 3, 6, 9, 12 and 26 more/],
  ]) {
    const got = await fit(rows, "y ~ x + z + g");
    assert.match(message(got, "separation"), pattern);
    await assertUsable(got, rows);
  }
  const zeros = problem("poisson", 90).data.map((row) => ({ ...row, y: row.g === "b" ? 0 : row.y }));
  assert.match(message(await fit(zeros, "y ~ x + g", { family: "poisson" }), "separation"), /^gb .* zero/);
});

test("auto goes on to NUTS when importance sampling cannot work, and says why", async () => {
  const columns = noiseColumns(50, 30);
  const data = { ...columns, y: columns.x0.map((x) => Number(x > 0)) };
  const got = await fit(data, "y ~ .", { prior: { variance: 25 } });
  assert.deepEqual([got.diagnostics.method, got.diagnostics.attempts[0].method], ["nuts", "importance"]);
  await assertUsable(got, data);
});

test("more columns than rows", async () => {
  for (const family of ["gaussian", "bernoulli", "poisson"]) {
    const data = { ...noiseColumns(12, 30, 5), y: problem(family, 12).data.map(({ y }) => y) };
    const got = await fit(data, "y ~ .", { family });
    assert.ok(codesOf(got).includes("few-rows"));
    await assertUsable(got, data);
  }
});

test("a perfect fit gives the line and says not to trust the rest", async () => {
  const got = await fit(
    range(20).map((x) => ({ x, y: 3 + 0.1 * x })),
    "y ~ x",
  );
  near(got.parameters[1].mean, 0.1, 1e-12);
  assert.deepEqual([codesOf(got), got.diagnostics.reliable], [["perfect-fit"], false]);
});

test("predictors near 1e14 keep their digits", async () => {
  for (const family of FAMILIES) {
    const { data, response } = problem(family, 80);
    const near0 = data.map((row) => ({ ...row, x: Math.round(8 * row.x) }));
    const far = near0.map((row) => ({ ...row, x: row.x + 1e14 }));
    const [a, b] = [await fit(near0, `${response} ~ x`, { family }), await fit(far, `${response} ~ x`, { family })];
    near(b.parameters[1].mean, a.parameters[1].mean, 0.01 * a.parameters[1].sd);
    near((await predict(b, far)).mean[0], (await predict(a, near0)).mean[0], 0.002);
  }
});

test("a wide prior on nearly collinear columns still finds the mode", async () => {
  const { data } = problem("bernoulli", 200);
  const options = { prior: { variance: 1e30 }, method: "laplace" };
  const far = await fit(
    data.map((row) => ({ ...row, x: row.x + 1e9 })),
    "y ~ x",
    options,
  );
  near(far.parameters[1].mean, (await fit(data, "y ~ x", options)).parameters[1].mean, 1e-5);
});

test("counts with no overdispersion give the Poisson answer", async () => {
  const steady = range(300).map((i) => ({ x: i / 300, y: 50 + (i % 3) }));
  for (const data of [problem("poisson", 400).data, steady]) {
    const got = await fit(data, "y ~ x", { family: "negbinomial" });
    const [, slope] = (await fit(data, "y ~ x", { family: "poisson" })).parameters;
    near(got.parameters[1].mean, slope.mean, 0.2 * slope.sd);
    assert.ok(got.parameters[2].upper < 0.3);
    await assertUsable(got, data);
  }
});

test("one class, no events, huge counts and three rows", async () => {
  const x = range(30);
  for (const [data, family] of [
    [{ x, y: x.map(() => 1) }, "bernoulli"],
    [{ x, y: x.map(() => 0) }, "poisson"],
    [{ x, y: x.map((i) => 1e9 + 1e7 * i) }, "poisson"],
    [{ x, y: x.map((i) => 1e9 * (1 + (i % 4))) }, "negbinomial"],
    [{ x: [1, 2, 4], y: [1, 3, 2] }, "gaussian"],
  ]) {
    await assertUsable(await fit(data, "y ~ x", { family }), data);
  }
});

test("a flat prior recovers a polynomial whose normal equations are singular", async () => {
  const data = range(21).map((x) => ({ x, y: sum(range(7).map((power) => x ** power)) }));
  const got = await fit(data, "y ~ poly(x, 6, raw = TRUE)", { prior: { variance: 1e40 }, noiseVariance: 1 });
  for (const { mean } of got.parameters) near(mean, 1, 1e-7);
});

test("when a prior fights the data, the higher of two peaks is found, and a close rival is admitted", async () => {
  const counts = (wobble) => ({ y: range(12).map((i) => Math.round(1000 * (1 + wobble * Math.sin(i * i + 1)))) });
  const close = await fit(counts(0.05), "y ~ 1", { family: "negbinomial", prior: { variance: 0.25 } });
  assert.match(close.diagnostics.problems.join(), /two separate peaks/);
  const level = { y: range(10).map((i) => 10 + 0.01 * Math.sin(i * i + 1)) };
  const prior = { intercept: { sd: 1.3 }, sigma: { mean: 5 } };
  const [exact, sampled] = [
    await fit(level, "y ~ 1", { prior }),
    await fit(level, "y ~ 1", { prior, method: "importance" }),
  ];
  near(sampled.parameters[0].mean, exact.parameters[0].mean, 0.001);
});

test("an interaction survives a distant origin", async () => {
  const from = (origin) => range(40).map((i) => ({ g: "ab"[i % 2], x: origin + i, y: i * (i % 2) + Math.sin(i * i) }));
  near((await fit(from(1.7e9), "y ~ g * x")).evidence.value, (await fit(from(0), "y ~ g * x")).evidence.value, 1e-3);
  const own = await fit(from(2000), "y ~ g * x", { prior: { terms: { "x:g": { sd: 10 } } } });
  assert.deepEqual(codesOf(own), ["entangled-prior"]);
});

test("0 + group is centred on the response however many groups there are", async () => {
  for (const groups of [11, 12]) {
    const data = range(12).map((i) => ({ g: `g${Math.min(i, groups - 1)}`, y: 1000 + Math.sin(i * i + 1) }));
    const { mean, sd } = await predict(await fit(data, "y ~ 0 + g"), data);
    assert.ok(mean.every((value, i) => Math.abs(value - data[i].y) < 0.5 && sd[i] < 2));
  }
});

test("levels with no events are sampled by importance, and match a long run of NUTS", async () => {
  const rare = (row, i) => (i % 40 < 2 ? { ...row, g: `rare${i % 40}`, y: 0 } : row);
  const data = problem("bernoulli", 240).data.map(rare);
  const prior = wideOn("g", 15);
  const quick = await fit(data, "y ~ x + g", { prior });
  const slow = await fit(data, "y ~ x + g", { prior, method: "nuts", draws: 20_000 });
  assert.deepEqual([quick.diagnostics.method, quick.diagnostics.reliable], ["importance", true]);
  near(quick.evidence.value, slow.evidence.value, 4 * Math.hypot(quick.evidence.se, slow.evidence.se));
  for (const [j, want] of slow.parameters.entries()) {
    near(quick.parameters[j].mean, want.mean, 4 * Math.hypot(want.mcse, quick.parameters[j].mcse));
    near(quick.parameters[j].sd, want.sd, 0.07 * want.sd);
  }
});

test("the far end of a separated coefficient's interval is steady over seeds", async () => {
  const data = problem("bernoulli", 80, 2).data.map((row, i) =>
    i % 6 ? { ...row, sure: 0 } : { ...row, sure: 1, y: 1 },
  );
  const prior = { terms: { sure: { sd: 6.5 } } };
  const want = (await fit(data, "y ~ x + z + sure", { prior, method: "nuts", draws: 40_000 })).parameters[3];
  for (const seed of range(40)) {
    near((await fit(data, "y ~ x + z + sure", { prior, seed })).parameters[3].upper, want.upper, 0.25 * want.sd);
  }
});

test("NUTS finds its way back from the long tail of a small overdispersion", async () => {
  const data = { y: [1, 1, 4, 0, 3, 0, 0, 1, 5, 2, 1, 0, 0, 0, 10, 0, 6, 0, 2, 2], x: range(20) };
  const options = { family: "negbinomial", prior: { overdispersion: { mean: 0.5 } }, method: "nuts" };
  for (const seed of range(20)) {
    assert.deepEqual((await fit(data, "y ~ x", { ...options, seed })).diagnostics.problems, []);
  }
});

test("the bridge does not fit the noise in a wide sample, which would blur the evidence", async () => {
  const { normal, binomial } = randomSource(2);
  const data = Object.fromEntries(range(120).map((j) => [`x${j}`, range(500).map(normal)]));
  const y = range(500).map((i) => binomial(1, 1 / (1 + Math.exp(-data.x0[i]))));
  const { evidence } = await fit({ ...data, y }, "y ~ .", { method: "nuts" });
  assert.ok(evidence.se < 0.02, `${evidence.se}`);
});

test("a zero count under a vast prior has half of that prior as its posterior", async () => {
  const data = { y: [3, 4, 5, 2, 6, 0], g: [..."aaaaab"] };
  for (const family of ["poisson", "negbinomial"]) {
    const { mean, sd, upper } = (await fit(data, "y ~ 0 + g", { family, prior: { variance: 1e8 } })).parameters[1];
    near(mean, -1e4 * Math.sqrt(2 / Math.PI), 500);
    near(sd, 1e4 * Math.sqrt(1 - 2 / Math.PI), 500);
    assert.ok(upper < 0);
  }
});

test("a level whose only count is zero is bounded by its prior, however wide", async () => {
  for (const rows of [500, 60_000]) {
    const { count } = randomSource(3);
    const data = { y: range(rows).map((i) => (i === 7 ? 0 : count(2))), lone: range(rows).map((i) => Number(i === 7)) };
    const priorSd = 2.5 * Math.sqrt(rows);
    const got = await fit(data, "y ~ lone", { family: "poisson", prior: wideOn("lone", priorSd) });
    assert.deepEqual(got.diagnostics.problems, []);
    near(got.parameters[1].mean, -priorSd * Math.sqrt(2 / Math.PI), 0.07 * priorSd);
    near(got.parameters[1].sd, priorSd * Math.sqrt(1 - 2 / Math.PI), 0.07 * priorSd);
  }
});

test("NUTS agrees with the exact answer at any size of response", async () => {
  const { normal } = randomSource(1);
  const x = range(50).map(normal);
  for (const size of [1e-60, 1e60]) {
    const data = { x, y: x.map((value) => size * (value + normal())) };
    const [want, got] = [await fit(data, "y ~ x"), await fit(data, "y ~ x", { method: "nuts" })];
    near(got.evidence.value, want.evidence.value, 4 * got.evidence.se);
    near(got.parameters[1].mean, want.parameters[1].mean, 4 * got.parameters[1].mcse);
  }
});

test("other rows are noticed in a small column beside a huge one", async () => {
  const { normal } = randomSource(4);
  const data = { t: range(40).map((i) => 1.6e12 + 1e9 * i), x: range(40).map(normal), y: range(40).map(normal) };
  const got = await fit(data, "y ~ t + I(t^2) + x");
  await refuses(loo(got, { ...data, x: data.x.map((value) => -value) }), "different-data");
  await refuses(loo(got, { ...data, x: data.x.toReversed() }), "different-data");
});

test("other rows are noticed among the columns of a category with many levels", async () => {
  const data = { g: range(210).map((i) => `g${100 + (i % 70)}`), y: range(210).map(Math.sin) };
  await refuses(loo(await fit(data, "y ~ g"), { ...data, g: data.g.with(1, "g165") }), "different-data");
});

test("one absurd value is not separation, and does not make the default prior too tight", async () => {
  const { binomial, normal } = randomSource(6);
  const x = range(5000).map(normal);
  const y = x.map((value) => binomial(1, 1 / (1 + Math.exp(-value))));
  assert.deepEqual(codesOf(await fit({ x, y }, "y ~ x")), []);
  for (const prior of [{ scale: 0.001 }, { intercept: { mean: -6, sd: 0.01 } }]) {
    assert.deepEqual(codesOf(await fit({ x, y }, "y ~ x", { prior })), []);
  }
  const data = { x: x.with(0, 99_999_999), y: y.with(0, 1) };
  const got = await fit(data, "y ~ x");
  const freed = await fit(data, "y ~ x", { prior: { variance: 100 } });
  assert.deepEqual([codesOf(got), codesOf(freed)], [[], []]);
  near(freed.parameters[1].mean, 1, 0.15);
  near(got.parameters[1].mean, freed.parameters[1].mean, 0.2 * freed.parameters[1].sd);
});
