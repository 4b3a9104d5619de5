import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { importSource } from "./source.mjs";

const { thinCurve, thinScatter } = await importSource("charts/thin.ts");
const LENGTH = 50_000;
const x = Float64Array.from({ length: LENGTH }, (_, index) => index);
const row = fc.integer({ min: 0, max: LENGTH - 1 });

test("thinning keeps the highest and the lowest point, even beside missing ones", () => {
  const property = fc.property(fc.uniqueArray(row, { minLength: 2, maxLength: 2 }), ([high, low]) => {
    const y = x.map((index) => (index % 7 === 0 ? Number.NaN : Math.sin(index)));
    [y[high], y[low]] = [9, -9];
    for (const kept of [thinCurve(x, y, {}), thinScatter(x, y, {})]) {
      assert.ok(kept.length < 3100 && kept.includes(high) && kept.includes(low));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("zooming in brings every point back, and a curve runs on past the edges", () => {
  const view = { min: 10.5, max: 13.5 };
  assert.deepEqual(thinCurve(x, x, view), [10, 11, 12, 13, 14]);
  assert.deepEqual(thinScatter(x, x, view), [11, 12, 13]);
});
