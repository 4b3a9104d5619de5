import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, draws, fit, importanceSample, predict } from "credence";
import { logistic, mean, near, range, refuses, sum } from "../support/examples.mjs";
import { FAMILIES, logNormal, problem, quadrature } from "../support/regressions.mjs";

const logFactorial = (k) => sum(range(k).map((i) => Math.log(i + 1)));
const spread = (values) => Math.sqrt(sum(values.map((v) => (v - mean(values)) ** 2)) / (values.length - 1));

const LIKELIHOODS = {
  bernoulli: ({ y }, eta) => Math.log(logistic(y ? eta : -eta)),
  binomial: ({ y, n }, eta) =>
    logFactorial(n) - logFactorial(y) - logFactorial(n - y) + y * eta - n * Math.log1p(Math.exp(eta)),
  poisson: ({ y }, eta) => y * eta - Math.exp(eta) - logFactorial(y),
};

for (const [family, logLikelihood] of Object.entries(LIKELIHOODS)) {
  test(`${family}: each sampler matches quadrature under the unwidened default prior`, async () => {
    const { data, response } = problem(family, 20);
    const xs = data.map(({ x }) => x);
    const [centre, unit] = [mean(xs), spread(xs) * Math.sqrt(19 / 20)];
    const [events, trials] = [sum(data.map(({ y }) => y)), sum(data.map(({ n = 1 }) => n))];
    const level = Math.log((events + 0.5) / (family === "poisson" ? trials : trials - events + 0.5));
    const exact = quadrature(
      (a, b) =>
        logNormal(a + b * centre, level, 2.5) +
        logNormal(b, 0, 1 / unit) +
        sum(data.map((row) => logLikelihood(row, a + b * row.x))),
      [-4, 6],
      [-4, 7],
      110,
    );
    const slope = exact.expect((_, b) => b);
    const sd = Math.sqrt(exact.expect((_, b) => (b - slope) ** 2));
    for (const method of ["auto", "nuts"]) {
      const got = await fit(data, `${response} ~ x`, { family, method, draws: 20_000, prior: { widen: false } });
      assert.deepEqual(got.diagnostics.problems, []);
      near(got.evidence.value, exact.evidence, 4 * got.evidence.se);
      near(got.parameters[1].mean, slope, 4 * got.parameters[1].mcse);
      near(got.parameters[1].sd, sd, 0.04 * sd);
      near(got.evidence.fit + got.evidence.occam, got.evidence.laplace);
      near(got.ratios[1].median, Math.exp(got.parameters[1].median));
    }
  });
}

test("the negative binomial matches quadrature", async () => {
  const { data } = problem("negbinomial", 30);
  const logMass = (y, mu, k2) =>
    sum(range(y).map((j) => Math.log((mu * (1 + j * k2)) / (j + 1)))) - (y + 1 / k2) * Math.log1p(k2 * mu);
  const exact = quadrature(
    (a, kappa) => logNormal(a, 0, 2) - kappa + sum(data.map(({ y }) => logMass(y, Math.exp(a), kappa ** 2))),
    [-2, 4],
    [0, 3.5],
    90,
  );
  const got = await fit(data, "y ~ 1", { family: "negbinomial", prior: { variance: 4 } });
  near(got.evidence.value, exact.evidence, 4 * got.evidence.se);
  const kappa = exact.expect((_, b) => b);
  near(got.parameters[1].mean, kappa, 4 * got.parameters[1].mcse);
});

test("unknown noise is integrated exactly", async () => {
  const { data } = problem("gaussian", 8);
  const exact = quadrature(
    (b, logSigma) =>
      logNormal(b, 0, 2) +
      (logSigma - Math.log(3) - Math.exp(logSigma) / 3) +
      sum(data.map(({ x, y }) => logNormal(y, b * x, Math.exp(logSigma)))),
    [-9, 9],
    [-3, 4],
    400,
  );
  const got = await fit(data, "y ~ 0 + x", { prior: { variance: 4, sigma: { mean: 3 } } });
  const [slope, sigma] = got.parameters;
  assert.deepEqual([got.diagnostics.method, slope.ess, slope.mcse], ["exact", null, 0]);
  near(got.evidence.value, exact.evidence, 1e-7);
  near(
    slope.mean,
    exact.expect((b) => b),
    1e-7,
  );
  near(
    sigma.mean,
    exact.expect((_, logSigma) => Math.exp(logSigma)),
    1e-6,
  );
  near(
    exact.expect((b) => logistic((slope.lower - b) * 80)),
    0.025,
    5e-4,
  );
  const { values } = await draws(got, { count: 40_000 });
  near(mean(values.values.subarray(40_000).map((value) => value < sigma.upper)), 0.975, 0.003);
});

test("large data stops at a checked Laplace fit, which sampling confirms", async () => {
  const { data } = problem("bernoulli", 130_000);
  const [quick, sampled] = [await fit(data, "y ~ x + z"), await fit(data, "y ~ x + z", { method: "importance" })];
  assert.deepEqual([quick.diagnostics.method, quick.diagnostics.reliable], ["laplace", true]);
  near(quick.evidence.value, sampled.evidence.value, 4 * Math.hypot(quick.evidence.se, sampled.evidence.se));
  for (const [j, want] of sampled.parameters.entries()) {
    assert.equal(quick.parameters[j].ess, null);
    near(quick.parameters[j].mean, want.mean, quick.parameters[j].mcse + 4 * want.mcse);
  }
});

test("Laplace on small data admits its error", async () => {
  const { data } = problem("bernoulli", 20);
  const [rough, sampled] = [await fit(data, "y ~ x", { method: "laplace" }), await fit(data, "y ~ x")];
  assert.equal(rough.diagnostics.reliable, false);
  assert.match(rough.diagnostics.problems[0], /normal distribution/);
  near(rough.evidence.value, sampled.evidence.value, 3 * rough.evidence.se);
});

for (const method of ["importance", "nuts"]) {
  test(`${method}: the reported errors match the spread over seeds`, async () => {
    const { data } = problem("bernoulli", 40);
    const fits = await Promise.all(range(40).map((seed) => fit(data, "y ~ x + g", { method, seed, draws: 2000 })));
    const ratio = (value, error) => spread(fits.map(value)) / mean(fits.map(error));
    near(
      ratio(
        (f) => f.evidence.value,
        (f) => f.evidence.se,
      ),
      1,
      0.4,
    );
    near(
      ratio(
        (f) => f.parameters[1].mean,
        (f) => f.parameters[1].mcse,
      ),
      1,
      0.4,
    );
  });
}

test("a fit is plain data, and its settings reproduce it", async () => {
  for (const family of FAMILIES) {
    const { data, response } = problem(family, 60);
    const first = await fit(data, `${response} ~ x + g`, { family });
    assert.deepEqual(await fit(data, first.formula, first.settings), first);
    assert.deepEqual(await predict(structuredClone(first), data), await predict(first, data));
    assert.deepEqual((await describe(data, first.formula, first.settings)).priors, first.priors);
  }
});

test("a shorter importance sample is the start of a longer one, in mirrored pairs", async () => {
  const { data } = problem("bernoulli", 60);
  const sample = async (count) =>
    importanceSample(await fit(data, "y ~ x", { proposal: { kind: "laplace" }, draws: count }));
  const [short, long] = [await sample(100), await sample(3000)];
  assert.deepEqual(short.logProposal, long.logProposal.subarray(0, 100));
  const mode = (await fit(data, "y ~ x", { method: "laplace" })).parameters[0].mean;
  near(long.values.values[10] + long.values.values[11], 2 * mode);
  near(sum(long.weights), 1);
});

test("bad options are refused by name", async () => {
  const { data } = problem("gaussian", 10);
  for (const [options, pattern] of [
    [{ famly: "poisson" }, /famly is not an option/],
    [{ method: "hmc" }, /method must be one of/],
    [{ draws: 1e9 }, /draws.*2,000,000/],
    [{ seed: Number.NaN }, /seed/],
    [{ prior: { terms: { x: { mean: 1 } } } }, /prior.terms\["x"\].sd/],
    [{ prior: { terms: { w: { sd: 1 } } } }, /names w.*It has \(Intercept\) and x/],
    [{ prior: { overdispersion: { mean: 1 } } }, /gaussian model has no overdispersion/],
    [{ method: "nuts", proposal: { kind: "prior" } }, /proposal/],
  ]) {
    await refuses(() => fit(data, "y ~ x", options), "invalid-option", pattern);
  }
  const throughJson = JSON.parse(JSON.stringify(await fit(data, "y ~ x")));
  await refuses(() => predict(throughJson, data), "invalid-fit", /structuredClone/);
});
