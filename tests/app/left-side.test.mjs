import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, families, outlineFormula, quoteName } from "credence";
import fc from "fast-check";
import { importSource } from "./source.mjs";

const { parseLeftSide, writeLeftSide } = await importSource("workbench/model/left-side.ts");
const { carriedOver } = await importSource("workbench/model/carry-over.ts");
const { PIECES, withFamily } = await importSource("workbench/model/family.ts");

const registry = await families();
const named = (name) => registry.find((family) => family.name === name);

test("a left side is taken apart as the library reads it", () => {
  for (const [text, side] of [
    ["log(y + 1)", { outcome: "log(y + 1)" }],
    ["a | b", { outcome: "a | b" }],
    ["Surv(event = s == 2, t) | weights(1/w)", { outcome: "t", event: "s == 2", weights: "1/w" }],
    ['Surv(t, s == "a, b)")', { outcome: "t", event: 's == "a, b)"' }],
    ["cbind(y, n - y)", { outcome: "y", failures: "n - y" }],
    ["cbind(a, b) + cbind(c, d)", { outcome: "cbind(a, b) + cbind(c, d)" }],
    ["y | se(a + b) | freq(n)", { outcome: "y", se: "a + b", freq: "n" }],
  ]) {
    assert.deepEqual(parseLeftSide(text), side);
  }
});

test("columns of any name survive the controls and the library's outline", async () => {
  const name = fc.string({ unit: fc.constantFrom(..."a1 |+,()~`\"'=\\é"), minLength: 1 });
  const property = fc.asyncProperty(fc.uniqueArray(name, { minLength: 4, maxLength: 4 }), async (names) => {
    const [outcome, event, se, freq] = names.map(quoteName);
    const side = { outcome, event, se, freq };
    const { response } = await outlineFormula(`${writeLeftSide(side)} ~ 1`, names);
    assert.deepEqual(parseLeftSide(response.text), side);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("the controls offer a family just what the library lets it have", async () => {
  const data = {
    y: [1, 2, 3, 1, 2, 3],
    flag: [0, 1, 1, 0, 1, 1],
    share: [0.1, 0.5, 0.3, 0.2, 0.6, 0.7],
    n: [4, 5, 6, 4, 5, 6],
  };
  for (const family of registry) {
    const outcome = { unit: "share", binary: "flag", successes: "flag" }[family.support] ?? "y";
    for (const [piece, { suits }] of Object.entries(PIECES)) {
      const formula = `${writeLeftSide({ outcome, [piece]: piece === "event" || piece === "cens" ? "flag" : "n" })} ~ 1`;
      const isTaken = await describe(data, formula, { family: family.name }).then(Boolean, () => false);
      assert.equal(suits(family), isTaken, `${formula} as ${family.name}`);
    }
  }
});

test("a typed formula keeps the settings that still mean the same", () => {
  const rating = { seed: 1, family: "ordinal", levels: ["c", "a", "b"] };
  for (const next of ["y | freq(n) ~ x", "y | fre ~ x", "y ~ x + z"])
    assert.deepEqual(carriedOver(rating, "y ~ x", next, named("ordinal")), rating);
  for (const next of ["z ~ x", "y | trials(n) ~ x", "Surv(y, s) ~ x"])
    assert.deepEqual(carriedOver(rating, "y ~ x", next, named("ordinal")), { seed: 1 });
  const time = { seed: 1, family: "lognormal", event: "left" };
  assert.deepEqual(carriedOver(time, "Surv(t, a) ~ x", "Surv(t, b) ~ x", named("lognormal")), {
    seed: 1,
    family: "lognormal",
  });
});

test("a shape's prior stays on its own scale, and a list of choices is no order", () => {
  const options = { seed: 1, prior: { scale: 2, sigma: { mean: 300 } } };
  const moved = (before, from, to) => withFamily(before, { outcome: "y" }, named(from), named(to)).options;
  assert.deepEqual(moved(options, "gaussian", "student").prior, options.prior);
  assert.deepEqual(moved(options, "gaussian", "lognormal").prior, { scale: 2 });
  assert.deepEqual(moved({ levels: ["b", "a", "c"] }, "categorical", "ordinal"), { family: "ordinal" });
});
