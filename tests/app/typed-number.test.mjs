import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { importSource } from "./source.mjs";

const { readNumber } = await importSource("kit/typed-number.ts");

test("a number is read with a point or a comma, or refused, but never as another number", () => {
  const property = fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (drawn) => {
    const value = drawn + 0;
    assert.equal(readNumber(String(value), {}), value);
    const read = readNumber(String(value).replace(".", ","), {});
    assert.ok(read === value || /could mean either/.test(read));
  });
  fc.assert(property, { seed: 1 });
  for (const [text, value] of Object.entries({ "0,5": 0.5, ",5": 0.5, " −2,25 ": -2.25, "0,125": 0.125, "3.": 3 })) {
    assert.equal(readNumber(text, {}), value);
  }
});

test("a refusal says what to type", () => {
  for (const text of ["", "-", "1 000", "1,000,000", "1.000,5", "0x10", "1e999", "Infinity", "5 kg"]) {
    assert.equal(readNumber(text, {}), "Type a number.");
  }
  assert.match(readNumber("1,250", {}), /Type 1250 or 1\.25/);
  assert.match(readNumber("1,5", { integer: true }), /whole/);
  assert.match(readNumber("0", { positive: true }), /above 0/);
  assert.match(readNumber("7", { min: 1, max: 5 }), /5 or less/);
});
