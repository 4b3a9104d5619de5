import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, evaluate, fit } from "credence";
import { codesOf, near, range, refuses } from "../support/examples.mjs";

const x = range(20);
const isEvent = x.map((i) => i + 6 * Math.sin(i * i) > 9);
const spelt = (no, yes) => ({ x, y: isEvent.map((event) => (event ? yes : no)) });
const cycling = (...values) => ({ x, y: x.map((i) => values[i % values.length]) });
const slope = (model) => model.parameters[1].mean;

test("a two-valued response models its second sorted value, however it is spelt", async () => {
  const base = await fit(spelt(0, 1), "y ~ x");
  assert.ok(base.parameters[1].lower > 0);
  for (const [no, yes, event] of [
    [false, true, "TRUE"],
    ["no", "Yes", "Yes"],
    ["NO", "yes", "yes"],
    ["9", "10", "10"],
    [1, 2, "2"],
    [-1, 1, "1"],
  ]) {
    const got = await fit(spelt(no, yes), "y ~ x");
    assert.deepEqual([got.family, got.response.event, slope(got)], ["bernoulli", event, slope(base)]);
  }
  const mixedCase = { x, y: isEvent.map((event, i) => (event ? ["yes", "Yes"] : ["No", "NO"])[i % 2]) };
  assert.equal(slope(await fit(mixedCase, "y ~ x")), slope(base));
  assert.equal(slope(await fit(spelt("b", "a"), 'y == "a" ~ x')), slope(base));
});

test("the event can be chosen", async () => {
  const [data, options] = [spelt("died", "lived"), { method: "laplace" }];
  const died = await fit(data, "y ~ x", { ...options, event: "Died" });
  assert.deepEqual(died.response, { name: "y", columns: ["y"], event: "died", levels: ["died", "lived"] });
  near(slope(died), -slope(await fit(data, "y ~ x", options)), 1e-7);
  const { observed } = await evaluate(died, { x: [1, 1, 1], y: ["DIED", "lived", "left"] });
  assert.deepEqual([...observed], [1, 0, NaN]);
  await refuses(() => fit(data, "y ~ x", { event: "left" }), "invalid-option", /"left".*"died" and "lived"/);
});

test("the family is guessed from the rows that are used", async () => {
  const data = { x: [1, 2, 3, 4, null], y: [0, 1, 1, 0, 7], n: [1, 2, 3, 0, 9] };
  assert.equal((await describe(data, "y ~ x")).family, "bernoulli");
  assert.equal((await describe(data, "y ~ n")).family, "gaussian");
  const binomial = await describe(data, "cbind(y, n - y) ~ 1");
  assert.deepEqual(
    [binomial.family, binomial.skipped[0].reason, binomial.rows.used],
    ["binomial", "there are no trials", 4],
  );
});

test("a response of one class is fitted on the right side, with a note", async () => {
  for (const [value, side] of [
    [0, -1],
    [1, 1],
    ["No", -1],
    [true, 1],
    [false, -1],
    ["cured", 1],
  ]) {
    const got = await fit(cycling(value), "y ~ 1", { family: "bernoulli" });
    assert.ok(codesOf(got).includes("one-class"), String(value));
    assert.equal(Math.sign(got.parameters[0].mean), side, String(value));
  }
  assert.ok(codesOf(await fit(cycling(0), "y ~ x", { family: "poisson" })).includes("one-class"));
  assert.ok(codesOf(await fit(cycling(3), "cbind(y, 0) ~ x")).includes("one-class"));
});

test("a response that the family cannot produce is refused", async () => {
  for (const [data, formula, family, code, pattern] of [
    [cycling("a", "b", "c"), "y ~ x", "bernoulli", "invalid-response", /I\(y == "a"\)/],
    [cycling(0, 0.5, 1), "y ~ x", "binomial", "invalid-response", /cbind/],
    [cycling(1, 2, 3), "cbind(y, 3 - y) ~ x", "poisson", "invalid-response", /binomial/],
    [cycling(1, 2, 4), "cbind(y, 3 - y) ~ x", undefined, "invalid-data", /3 - y is not a count.*row 3/],
    [cycling(1, 2.5), "y ~ x", "poisson", "invalid-data", /y is not a count.*row 2/],
    [cycling(1, -1), "y ~ x", "negbinomial", "invalid-data", /not a count/],
    [cycling("a", "b"), "y ~ x", "gaussian", "invalid-formula", /y holds categories/],
    [cycling(1, 0, 2), "log(y) ~ x", undefined, "invalid-data", /log\(y\) is not a finite number/],
  ]) {
    await refuses(() => fit(data, formula, { family }), code, pattern);
  }
});
