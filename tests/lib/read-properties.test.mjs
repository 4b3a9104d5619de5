import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable, writeCsv } from "credence";
import fc from "fast-check";
import { bundled, cellsOf, readText } from "../support/files.mjs";

const holds = (numRuns, ...property) => fc.assert(fc.asyncProperty(...property), { seed: 7, numRuns });
const number = fc.double({ noNaN: true }).map((value) => value + 0);
const awkward = fc.string({ unit: fc.constantFrom(..."ab,;\t\"'\n=+-@#| é🐧"), maxLength: 8 });
const text = awkward.map((inside) => `${inside.trim()}z`);

test("what writeCsv writes, readTable reads back", () => {
  const date = fc.date({ min: new Date("1000-01-01"), max: new Date("9999-12-31"), noInvalidDate: true });
  const row = fc.record({
    text: fc.option(text),
    number: fc.option(number),
    date: fc.option(date),
    whole: fc.integer(),
  });
  return holds(300, fc.array(row, { minLength: 1 }), async (rows) => {
    const cells = cellsOf(await readText(writeCsv(rows)));
    assert.deepEqual(
      cells.text,
      rows.map((row) => row.text),
    );
    assert.deepEqual(
      cells.number,
      rows.map((row) => row.number),
    );
    assert.deepEqual(
      cells.whole,
      rows.map((row) => row.whole),
    );
    assert.deepEqual(
      cells.date.map((day) => day && new Date(day)),
      rows.map((row) => row.date),
    );
  });
});

test("numbers keep every bit under any separator, decimal mark and line end", () => {
  const dialect = fc.constantFrom([",", "."], [";", ","], [";", "."], ["\t", ","], ["\t", "."], [" ", "."], ["|", "."]);
  const rows = fc.array(fc.tuple(number, number), { maxLength: 20 }).map((rest) => [[0.5, 3], ...rest]);
  return holds(300, rows, dialect, fc.constantFrom("\n", "\r\n", "\r"), async (rows, [separator, mark], end) => {
    const lines = [["a", "b"], ...rows].map((row) => row.map((cell) => `${cell}`.replace(".", mark)).join(separator));
    assert.deepEqual(cellsOf(await readText(lines.join(end))), { a: rows.map(([a]) => a), b: rows.map(([, b]) => b) });
  });
});

test("rows read the same wherever the pieces of a long file are cut", () =>
  holds(12, fc.array(text, { minLength: 1, maxLength: 5 }), async (texts) => {
    const x = Array.from({ length: 40_000 }, (_, i) => i / 8);
    const data = { label: x.map((_, i) => `${texts[i % texts.length]}\n${i % 11}`), x };
    assert.deepEqual(cellsOf(await readText(writeCsv(data))), data);
  }));

test("any text gives a well-formed table or a CredenceError", () => {
  const piece = fc.constantFrom(...',;\t |"\n\n\n\r#.-a1\0é', "NA", "12", "1,234", "01/02/2024", "Total", "sep=;\n");
  const settings = fc.record(
    {
      header: fc.boolean(),
      skip: fc.nat(3),
      delimiter: fc.constantFrom(",", " "),
      types: fc.constantFrom({ V1: "date" }, { a: "number" }),
    },
    { requiredKeys: [] },
  );
  return holds(3000, fc.string({ unit: piece, maxLength: 40, size: "max" }), settings, async (file, options) => {
    const table = await readText(file, options).catch((error) =>
      assert.equal(error.name, "CredenceError", error.stack),
    );
    if (!table) return;
    assert.equal(new Set(table.columns.map(({ name }) => name)).size, table.columns.length);
    for (const { values, levels } of table.columns) {
      assert.equal(values.length, table.rowCount);
      if (levels) assert.ok(values.every((code) => Number.isNaN(code) || levels[code]));
    }
  });
});

test("the bundled tables survive an export", async () => {
  for (const name of ["penguins", "mauna_loa"]) {
    const table = await readTable(bundled(`${name}.npz`));
    assert.deepEqual((await readText(writeCsv(table))).columns, table.columns);
  }
});
