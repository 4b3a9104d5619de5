// A level with few events or none has a lopsided posterior, and a long-tailed category has many of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fit } from "credence";
import { codesOf, mean, near, randomSource, range, sum } from "../support/examples.mjs";
import { wideOn } from "../support/regressions.mjs";

const VARIANCE = 400;
const ROWS_EACH = 8;
const EVENTS = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 0, 0, 8];
const levels = {
  g: EVENTS.flatMap((_, level) => range(ROWS_EACH).map(() => `g${10 + level}`)),
  y: EVENTS.flatMap((events) => range(ROWS_EACH).map((i) => Number(i < events))),
};
const LOG_LIKELIHOODS = {
  poisson: (events, eta) => events * eta - ROWS_EACH * Math.exp(eta),
  bernoulli: (events, eta) => events * eta - ROWS_EACH * Math.log1p(Math.exp(eta)),
};

/** With a weight for each level and independent priors, each level is a problem of its own in one dimension. */
function exactly(family, events) {
  const step = 0.02;
  const etas = range(12_000).map((i) => (i - 6000) * step);
  const masses = etas.map((eta) => Math.exp(LOG_LIKELIHOODS[family](events, eta) - eta ** 2 / (2 * VARIANCE)));
  const moment = (power) => sum(masses.map((mass, i) => mass * etas[i] ** power)) / sum(masses);
  const evidence = Math.log((step * sum(masses)) / Math.sqrt(2 * Math.PI * VARIANCE));
  return { evidence, mean: moment(1), sd: Math.sqrt(moment(2) - moment(1) ** 2) };
}

for (const family of ["poisson", "bernoulli"]) {
  test(`${family}: twenty lopsided levels are sampled by importance, with honest errors`, async () => {
    const want = EVENTS.map((events) => exactly(family, events));
    const evidence = sum(want.map((level) => level.evidence));
    const errors = { evidence: [], means: [] };
    for (const seed of range(20)) {
      const got = await fit(levels, "y ~ 0 + g", { family, prior: { variance: VARIANCE }, seed });
      assert.deepEqual([got.diagnostics.method, got.diagnostics.problems], ["importance", []]);
      errors.evidence.push((got.evidence.value - evidence) / got.evidence.se);
      for (const [j, parameter] of got.parameters.entries()) {
        errors.means.push((parameter.mean - want[j].mean) / parameter.mcse);
        near(parameter.sd, want[j].sd, 0.1 * want[j].sd);
      }
    }
    const size = (values) => Math.sqrt(mean(values.map((value) => value ** 2)));
    near(size(errors.evidence), 1, 0.5);
    near(size(errors.means), 1, 0.15);
  });
}

test("a long-tailed category beside a covariate needs no NUTS, and agrees with it", async () => {
  const { binomial, exponential, normal } = randomSource(1);
  const x = range(600).map(normal);
  const g = x.map(() => `g${Math.floor(2.5 * exponential())}`);
  const data = { x, g, y: x.map((value) => binomial(1, 1 / (1 + Math.exp(2 - value)))) };
  const prior = wideOn("g", 20);
  const [got, want] = [
    await fit(data, "y ~ x + g", { prior }),
    await fit(data, "y ~ x + g", { prior, method: "nuts" }),
  ];
  assert.equal(got.diagnostics.method, "importance");
  near(got.evidence.value, want.evidence.value, 4 * Math.hypot(got.evidence.se, want.evidence.se));
  for (const [j, { mean: expected, mcse }] of want.parameters.entries()) {
    near(got.parameters[j].mean, expected, 4 * Math.hypot(mcse, got.parameters[j].mcse));
  }
});

test("a dozen rows with no event among very many need no NUTS", async () => {
  for (const seed of range(3)) {
    const { binomial, uniform } = randomSource(seed);
    const rare = range(150_000).map(() => Number(uniform() < 8e-5));
    const data = { rare, y: rare.map((isRare) => (isRare ? 0 : binomial(1, 0.05))) };
    const priorSd = 280;
    const got = await fit(data, "y ~ rare", { prior: wideOn("rare", priorSd) });
    assert.deepEqual([got.diagnostics.method, codesOf(got)], ["importance", ["separation"]]);
    near(got.parameters[1].mean, -priorSd * Math.sqrt(2 / Math.PI), 0.06 * priorSd);
  }
});
