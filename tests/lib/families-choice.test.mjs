// What a response is taken to be, and the combinations that are refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, families, fit, predict } from "credence";
import { codesOf, near, range, refuses } from "../support/examples.mjs";
import { MODELS, rowsOf } from "../support/families.mjs";

const cycling = (values) => range(24).map((i) => ({ y: values[i % values.length], time: 1 + i, x: Math.sin(i) }));

const SCALES = [
  ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"],
  ["Very dissatisfied", "Somewhat dissatisfied", "Neutral", "Somewhat satisfied", "Very satisfied"],
  ["very unlikely", "unlikely", "likely", "very likely"],
  ["Not at all important", "Slightly important", "Moderately important", "Very important", "Extremely important"],
  ["Never", "Rarely", "Sometimes", "Often", "Always"],
  ["LOW", "MEDIUM", "HIGH"],
  ["poor", "fair", "good", "very_good", "excellent"],
  ["none", "mild", "moderate", "severe"],
  ["1 - awful", "2 - so-so", "10 - superb"],
  ["1 zilch", "2 a bit", "3 loads"],
  ["5-17", "18-24", "65+"],
  ["1 hour", "2 hours", "12 hours"],
];

for (const levels of SCALES) {
  test(`${levels.join(", ")} is a scale, in that order`, async () => {
    for (const shuffled of [[...levels].sort(), [...levels].reverse()]) {
      const { family, response } = await describe(cycling(shuffled), "y ~ x");
      assert.deepEqual([family, response.levels], ["ordinal", levels]);
    }
  });
}

test("labels that are no known scale are choices, unless an order is given", async () => {
  for (const labels of [
    ["walk", "bus", "car"],
    ["low", "high", "refused"],
    ["1 hour", "2 hours", "30 minutes"],
  ]) {
    const { family, response } = await describe(cycling(labels), "y ~ x");
    assert.deepEqual([family, response.levels], ["categorical", [...labels].sort()]);
    const ordered = await describe(cycling(labels), "y ~ x", { family: "ordinal", levels: labels });
    assert.deepEqual(ordered.response.levels, labels);
  }
});

test("reversing a rating's levels turns its slope round and keeps its shares", async () => {
  const rows = rowsOf(MODELS.ordinal, 200);
  const [up, down] = await Promise.all(
    [range(4).map((k) => k + 1), range(4).map((k) => 4 - k)].map((levels) =>
      fit(rows, "y ~ x", { family: "ordinal", levels }),
    ),
  );
  const slope = ({ parameters }) => parameters.find(({ name }) => name === "x");
  assert.ok(slope(up).lower > 0);
  near(slope(down).mean, -slope(up).mean, 0.1 * slope(up).sd);
  near(down.evidence.value, up.evidence.value, 0.05);
  const [got, want] = [await predict(down, [{ x: 1 }]), await predict(up, [{ x: 1 }])];
  for (const [level, [share]] of Object.entries(want.probabilities)) near(got.probabilities[level][0], share, 0.005);
});

test("the first of a choice's levels changes its coefficients and nothing else", async () => {
  const rows = rowsOf(MODELS.categorical, 60);
  const want = await fit(rows, "y ~ x");
  const got = await fit(rows, "y ~ x", { family: "categorical", levels: ["walk", "bus", "car"] });
  const slope = ({ parameters }, level) => parameters.find(({ name }) => name === `${level} ~ x`);
  near(slope(got, "bus").mean, -slope(want, "walk").mean, 0.1 * slope(want, "walk").sd);
  near(got.evidence.value, want.evidence.value, 0.05);
  const [shares, wanted] = [await predict(got, [{ x: 1 }]), await predict(want, [{ x: 1 }])];
  for (const [level, [share]] of Object.entries(wanted.probabilities)) {
    near(shares.probabilities[level][0], share, 0.01);
  }
});

/** The event, and then the other status. */
const STATUSES = [
  [1, 0],
  [2, 1],
  [true, false],
  ["died", "alive"],
  ["Yes", "No"],
  ["transplant", "censored"],
];

for (const [event, other] of STATUSES) {
  test(`of ${event} and ${other}, the first is the event`, async () => {
    const got = await fit(cycling([event, other, event]), "Surv(time, y) ~ x");
    const want = await fit(cycling(["none", "right", "none"]), "time | cens(y) ~ x", { family: "weibull" });
    assert.deepEqual([got.family, got.response.event.toLowerCase()], ["weibull", String(event).toLowerCase()]);
    near(got.evidence.value, want.evidence.value);
    assert.equal(codesOf(got).includes("event"), Number(event) !== 1);
  });
}

test("an unclear event must be named, and all else is then censored", async () => {
  const rows = cycling(["A", "B", "C"]);
  await refuses(describe(rows, "Surv(time, y) ~ x"), "invalid-response", /not clear which value of y/);
  await refuses(describe(cycling([0, 1, 2]), "Surv(time, y) ~ x"), "invalid-response", /not clear/);
  await refuses(describe(rows, "Surv(time, y) ~ x", { event: "D" }), "invalid-option", /"D" is not a value of y/);
  const got = await fit(rows, "Surv(time, y) ~ x", { event: "B" });
  near(got.evidence.value, (await fit(cycling([0, 1, 0]), "Surv(time, y) ~ x")).evidence.value);
});

test("whole numbers with the log of an exposure are counts, unless they are all 0 or 1", async () => {
  assert.equal((await describe(cycling([0, 3, 1]), "y ~ x + offset(log(time))")).family, "poisson");
  assert.equal((await describe(cycling([0, 1]), "y ~ x + offset(log(time))")).family, "bernoulli");
});

const TABLE = range(24).map((i) => ({
  x: Math.sin(i + 1),
  count: 1 + (i % 5),
  n: 9,
  share: (i + 1) / 30,
  died: i % 2,
  side: i % 2 ? "left" : "none",
  mode: ["bus", "car", "walk"][i % 3],
}));

const REFUSALS = [
  ["count ~ x", { family: "cauchy" }, "invalid-option", /one of gaussian, .* not "cauchy"/],
  ["count | trials(n) ~ x", { family: "poisson" }, "invalid-response", /needs the binomial family, not poisson/],
  ["Surv(share, died) ~ x", { zeros: "hurdle" }, "invalid-option", /censored response cannot also have extra zeros/],
  ["share | se(n) ~ x", { parts: { sigma: "~ x" } }, "invalid-option", /se\(\) and parts.sigma each set the noise/],
  ["share | se(n) ~ x", { noiseVariance: 1 }, "invalid-option", /se\(\) and noiseVariance/],
  ["share | se(n) ~ x", { family: "lognormal" }, "invalid-option", /se\(\) .* lognormal/],
  ["count ~ x", { family: "poisson", parts: { zero: "~ x" } }, "invalid-option", /zeros/],
  ["mode ~ x + offset(x)", {}, "invalid-option", /offset has no meaning in a categorical/],
  ["mode ~ x", { family: "ordinal" }, "invalid-option", /needs the order of/],
  ["mode ~ x", { levels: ["bus", "car"] }, "invalid-option", /levels leaves out "walk"/],
  ["mode ~ x", { levels: ["bus", "car", "walk", "car"] }, "invalid-option", /"car" twice/],
  ["count ~ x", { family: "poisson", levels: [1, 2, 3] }, "invalid-option", /levels is for .* not for a poisson/],
  ["mode ~ x", { family: "bernoulli" }, "invalid-response", /mode has more/],
  ["cbind(count, n) | trials(n) ~ x", {}, "invalid-formula", /both cbind\(\) and trials\(\)/],
  ["Surv(share, died) | cens(side) ~ x", {}, "invalid-formula", /both Surv\(\) and cens\(\)/],
  ["share | freq(n) + weights(n) ~ x", {}, "invalid-formula", /both freq\(\) and weights\(\)/],
  ["share | freq(n) + freq(n) ~ x", {}, "invalid-formula", /freq\(\) is given twice/],
  ["share | freq(n) + trunc(n) ~ x", {}, "invalid-formula", /not trunc\(n\)/],
  ["share ~ x", { family: "gamma", prior: { sigma: { mean: 1 } } }, "invalid-option", /sigma/],
  ["share | cens(mode) ~ x", {}, "invalid-data", /mode is not left, right or none/],
  ["share | se(x) ~ x", {}, "invalid-data", /x is not a standard error/],
  ["share | weights(x) ~ x", {}, "invalid-data", /x is not a weight/],
  ["count | freq(share) ~ x", {}, "invalid-data", /share is not a count/],
  ["x ~ share", { family: "gamma" }, "invalid-data", /x is negative/],
  ["died ~ x", { family: "lognormal" }, "invalid-data", /died is 0 .*hurdle/],
  ["died ~ x", { family: "beta" }, "invalid-data", /strictly between 0 and 1/],
];

for (const [formula, options, code, pattern] of REFUSALS) {
  test(`${formula} with ${JSON.stringify(options)} is refused by name`, () =>
    refuses(describe(TABLE, formula, options), code, pattern));
}

test("each family takes just the wrappings that the registry gives it", async () => {
  const RESPONSES = { binary: "died", successes: "died", count: "count", ordered: "count", unordered: "mode" };
  for (const { name: family, support, zeros, shapes } of await families()) {
    const response = RESPONSES[support] ?? "share";
    const wrappings = [
      [`${response} | cens(side) ~ x`, {}, response === "share", /Censoring/],
      [`${response} ~ x`, { parts: { sigma: "~ x" } }, shapes[0]?.isNoise, /parts.sigma/],
      ...["inflated", "hurdle"].map((kind) => [`${response} ~ x`, { zeros: kind }, zeros.includes(kind), /zeros/]),
    ];
    for (const [formula, options, isAllowed, pattern] of wrappings) {
      const described = describe(TABLE, formula, { family, ...options });
      if (isAllowed) assert.equal((await described).family, family);
      else await refuses(described, "invalid-option", new RegExp(`${pattern.source}.* ${family} model`));
    }
  }
});

test("a level in which every time is censored is named as separation", async () => {
  const data = range(90).map((i) => ({
    time: 2 + Math.sin(i * i),
    g: "abc"[i % 3],
    died: Number(i % 3 < 2 && i % 5 > 0),
  }));
  for (const family of ["weibull", "lognormal"]) {
    const { notes } = await fit(data, "Surv(time, died) ~ g", { family });
    assert.match(notes.find(({ code }) => code === "separation").message, /^gc /);
    const seen = data.with(2, { ...data[2], died: 1 });
    assert.deepEqual(codesOf(await fit(seen, "Surv(time, died) ~ g", { family })), []);
  }
});

test("a status called censored gets a note on which rows are events", async () => {
  const data = range(20).map((i) => ({ time: 1 + i, censored: i % 3 === 0 }));
  assert.deepEqual(codesOf(await describe(data, "Surv(time, censored) ~ 1")), ["event"]);
});
