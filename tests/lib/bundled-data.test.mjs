import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { readTable } from "credence";

const file = (path) => readFileSync(new URL(`../../data/${path}`, import.meta.url));
const names = readdirSync(new URL("../../data/sources", import.meta.url)).map((name) => name.replace(".csv", ""));

function sourceValue(text, { type, levels }) {
  if (text === "" || text === "NA") return Number.NaN;
  if (type === "category") return levels.indexOf(text);
  return type === "date" ? Date.parse(text) : Number(text);
}

for (const name of names) {
  test(`${name}.npz holds exactly the cells of its source`, async () => {
    const lines = String(file(`sources/${name}.csv`))
      .trim()
      .split(/\r?\n/);
    const [header, ...rows] = lines.map((line) => line.split(","));
    const { columns } = await readTable(file(`${name}.npz`));
    assert.deepEqual(
      columns.map((column) => column.name),
      header,
    );
    columns.forEach((column, j) => {
      assert.deepEqual(
        column.values,
        Float64Array.from(rows, (row) => sourceValue(row[j], column)),
      );
    });
  });
}

test("every dataset has a credit", () => {
  const credits = JSON.parse(file("credits.json"));
  assert.deepEqual(Object.keys(credits).sort(), names.sort());
  for (const { credit } of Object.values(credits)) assert.ok(String(file("README.md")).includes(credit), credit);
});
