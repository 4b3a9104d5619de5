import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { importSource } from "./source.mjs";

const format = await importSource("kit/format.ts");
const parse = (text) => Number(text.replaceAll("−", "-").replaceAll(",", ""));

test("a number stops at the first digit of its error", () => {
  for (const [value, error, text] of [
    [-74.466403, 0.0031, "−74.466 ± 0.003"],
    [0.5, 0.0096, "0.50 ± 0.01"],
    [123_456, 2400, "123,000 ± 2000"],
    [-0.0004, 0.02, "0.00 ± 0.02"],
    [3, 70, "0 ± 70"],
    [1.2345e-9, 2e-11, "1.23e−9 ± 2e−11"],
    [2.5, 0, "2.5"],
    [Number.NaN, 1, "–"],
  ]) {
    assert.equal(format.plusMinus(value, error), text);
  }
});

test("rounding never moves a number by more than its error", () => {
  const sized = fc.tuple(
    fc.integer({ min: -99_999, max: 99_999 }),
    fc.integer({ min: 1, max: 9999 }),
    fc.integer({ min: -30, max: 30 }),
  );
  const property = fc.property(sized, ([digits, errorDigits, power]) => {
    const [value, error] = [digits * 10 ** power, errorDigits * 10 ** power];
    return Math.abs(parse(format.estimate(value, error)) - value) <= error;
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("dates show a time of day only if they have one", () => {
  const shown = ["2024-02-29T00:00Z", "2024-02-29T09:30Z", "2024-02-29T09:30:15Z", "never"]
    .map(Date.parse)
    .map(format.date);
  assert.deepEqual(shown, ["2024-02-29", "2024-02-29 09:30", "2024-02-29 09:30:15", "–"]);
});

test("a file's name keeps its words whole, in any script", async () => {
  const { fileStem } = await importSource("kit/download.ts");
  assert.equal(fileStem("हिन्दी आँकड़े / ข้อมูล"), "हिन्दी-आँकड़े-ข้อมูล");
  assert.equal(fileStem("Cafe\u0301: 2024"), "cafe\u0301-2024");
  assert.equal(fileStem(`a${"𠮷".repeat(80)}`), `a${"𠮷".repeat(59)}`);
  assert.equal(fileStem(" ?! "), "credence");
});
