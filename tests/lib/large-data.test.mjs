// Large data takes short cuts: thinned starts, columns left unmixed, single precision. None may change the answer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, loo } from "credence";
import { codesOf, logistic, near, randomSource, range, refuses, sum } from "../support/examples.mjs";
import { wideOn } from "../support/regressions.mjs";

const logFactorial = (k) => sum(range(k).map((i) => Math.log(i + 1)));

/** The same outcomes twice: as a few binomial cells, and as sorted rows in which every rounding error repeats. */
function cellsAndRows(sizes, xOf, levelWithNoEvents) {
  const { binomial } = randomSource(5);
  const cells = Object.entries(sizes).flatMap(([g, n], level) =>
    range(5).map((step) => ({
      g,
      x: xOf(step),
      n,
      k: g === levelWithNoEvents ? 0 : binomial(n, logistic(0.3 * step - 0.4 * level - 0.5)),
    })),
  );
  const spell = (of) => cells.flatMap((cell) => range(cell.n).map((i) => of(cell, i)));
  const rows = { g: spell(({ g }) => g), x: spell(({ x }) => x), y: spell(({ k }, i) => Number(i < k)) };
  const orders = sum(cells.map(({ n, k }) => logFactorial(n) - logFactorial(k) - logFactorial(n - k)));
  return { cells, rows, orders };
}

const CASES = [
  ["plain columns", { a: 30_000, b: 60_000 }, (step) => step - 2, 4],
  ["a column away from zero", { a: 10_000, b: 10_000 }, (step) => 60 + step, 1e4],
  ["a column of years", { a: 10_000, b: 10_000 }, (step) => 2020 + step, 1e8],
  ["a column too small for single precision", { a: 10_000, b: 10_000 }, (step) => 1e-30 * step, 1e62],
  ["a column too large for single precision", { a: 10_000, b: 10_000 }, (step) => 1e30 * step, 4],
  ["a rare level", { a: 20_000, b: 3, c: 20_000 }, (step) => step, 4],
];

for (const [name, sizes, xOf, variance] of CASES) {
  test(`many rows give the answer of their binomial cells: ${name}`, async () => {
    const { cells, rows, orders } = cellsAndRows(sizes, xOf);
    const options = { prior: { variance }, method: "laplace" };
    const [want, got] = [await fit(cells, "cbind(k, n - k) ~ x + g", options), await fit(rows, "y ~ x + g", options)];
    near(got.evidence.laplace + orders, want.evidence.laplace, 2e-3);
    assert.equal(got.diagnostics.reliable, want.diagnostics.reliable);
    for (const [j, { mean, sd }] of want.parameters.entries()) {
      near(got.parameters[j].mean, mean, 2e-3 * sd);
      near(got.parameters[j].sd, sd, 2e-3 * sd);
    }
  });
}

test("both samplers weigh many equal rows as they weigh the cells", async () => {
  const { cells, rows, orders } = cellsAndRows({ a: 6000, b: 3 }, (step) => 20 + step);
  const prior = { variance: 100 };
  const want = await fit(cells, "cbind(k, n - k) ~ x + g", { prior, draws: 100_000 });
  for (const method of ["importance", "nuts"]) {
    const got = await fit(rows, "y ~ x + g", { prior, method });
    near(got.evidence.value + orders, want.evidence.value, 4 * Math.hypot(got.evidence.se, want.evidence.se));
    for (const [j, { mean, mcse }] of got.parameters.entries()) near(mean, want.parameters[j].mean, 5 * mcse);
  }
});

function measurements(family) {
  const { normal, count } = randomSource(9);
  const x = range(60_000).map((i) => 3 + i / 30_000 + normal());
  const w = x.map((value) => 0.5 * value + normal());
  const eta = x.map((value, i) => 0.3 * value - 0.2 * w[i]);
  return {
    x,
    w,
    y: eta.map((value) => (family === "gaussian" ? 1e6 + value + normal() : count(Math.exp(value), 0.5))),
  };
}

for (const [family, tolerance] of Object.entries({ gaussian: 1e-6, poisson: 2e-3, negbinomial: 2e-3 })) {
  test(`${family}: columns that are used as they are agree with columns that must be centred`, async () => {
    const data = measurements(family);
    const got = await fit(data, "y ~ x + w", { family });
    const want = await fit(data, "y ~ I(x + 10000) + w", { family });
    near(got.evidence.value, want.evidence.value, tolerance);
    for (const [j, { mean, sd }] of [...want.parameters.entries()].slice(1)) {
      near(got.parameters[j].mean, mean, tolerance * sd);
      near(got.parameters[j].sd, sd, tolerance * sd);
    }
    assert.ok(Number.isFinite((await loo(got, data)).elpd));
    await refuses(loo(got, { ...data, w: data.w.with(7, 0) }), "different-data");
  });
}

test("a level with no events is found among many rows, and so is its mode", async () => {
  for (const sizes of [
    { a: 12_000, b: 4 },
    { b: 40, a: 40_000, c: 50_000 },
  ]) {
    const { cells, rows } = cellsAndRows(sizes, (step) => step, "b");
    const options = { prior: { variance: 1000 }, method: "laplace" };
    const [want, got] = [await fit(cells, "cbind(k, n - k) ~ x + g", options), await fit(rows, "y ~ x + g", options)];
    near(got.parameters[2].mean, want.parameters[2].mean, 0.01);
    near(got.parameters[2].sd, want.parameters[2].sd, 0.02 * want.parameters[2].sd);
    assert.ok(codesOf(got).includes("separation"));
    assert.ok(codesOf(await fit(rows, "y ~ x + g", { method: "laplace" })).includes("separation"));
  }
});

test("a lone count is fitted exactly, whether or not the thinned start sees its row", async () => {
  const { count, normal } = randomSource(1);
  const noise = Object.fromEntries(range(10).map((j) => [`x${j}`, range(60_000).map(normal)]));
  const y = range(60_000).map(() => count(0.01));
  for (const row of [3, 40]) {
    const data = { lone: y.map((_, i) => Number(i === row)), ...noise, y: y.with(row, 1) };
    const options = { family: "poisson", method: "laplace", prior: wideOn("lone", 400) };
    const { mean, sd } = (await fit(data, "y ~ .", options)).parameters[1];
    near(mean, Math.log(100), 0.4);
    near(sd, 1, 0.05);
  }
});

test("a far outlier that the thinned start leaves out does not derail the search", async () => {
  const { count, normal } = randomSource(2);
  const x = range(60_000).map(normal);
  const data = { x: x.with(40, 900), y: x.map((value) => count(Math.exp(value))) };
  const { parameters, diagnostics } = await fit(data, "y ~ x", { family: "poisson", method: "laplace" });
  assert.ok(!diagnostics.problems.some((problem) => /did not settle/.test(problem)));
  const residuals = data.y.map((y, i) => y - Math.exp(parameters[0].mean + parameters[1].mean * data.x[i]));
  near(sum(residuals), 0, 1);
});
