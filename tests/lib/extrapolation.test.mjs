import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, predict } from "credence";
import { range } from "../support/examples.mjs";

const day = (i) => new Date(Date.UTC(2024, 0, 1 + i));
const data = range(41).map((i) => ({ x: 10 + i, z: i % 5, on: day((7 * i) % 41), years: 50 + i, y: (i * i) % 7 }));
const inside = { x: 30, z: 2, on: day(20), years: 60 };

async function notesAt(formula, changes, rows = data) {
  const cases = changes.map((change) => ({ ...inside, ...change }));
  const { notes } = await predict(await fit(rows, formula), cases);
  return notes.filter(({ code }) => code === "extrapolation").map(({ message }) => message);
}

test("a value far outside the data is named once, with its row and the fitted range", async () => {
  for (const terms of ["x + z", "poly(x, 3) + z", "x * z + I(x^2)", "z + x:z"]) {
    const notes = await notesAt(`y ~ ${terms}`, [{}, { x: 55 }, { x: 90 }, { x: 200, z: null }]);
    assert.equal(notes.length, 1, terms);
    assert.match(notes[0], /^x is 90 in row 3, but the fitted data run only from 10 to 50\. 1 other row is also far/);
  }
  assert.match((await notesAt("y ~ on", [{ on: day(366) }]))[0], /^on is 2025-01-01, .* 2024-01-01 to 2024-02-10/);
  assert.equal((await notesAt("y ~ x + z", [{ x: 0, z: 9 }])).length, 2);
});

test("far is a tenth of the range, on the model's own scale, over the rows that were fitted", async () => {
  assert.deepEqual(await notesAt("y ~ x", [{ x: 6.1 }, { x: 53.9 }]), []);
  assert.match((await notesAt("y ~ log(x)", [{ x: 7 }]))[0], /^log\(x\) is 1\.946,/);
  assert.equal((await notesAt("y ~ poly(x, 2)", [{ x: 90 }], [...data, { ...inside, x: 100, y: null }])).length, 1);
});

test("an offset, a season and a threshold have no outside", async () => {
  const formula = "y ~ fourier(on, 7, 1) + I(x > 30) + offset(log(years))";
  assert.deepEqual(await notesAt(formula, [{ on: day(900), x: 900, years: 1 }]), []);
});
