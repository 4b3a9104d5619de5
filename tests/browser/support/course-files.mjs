import { readFileSync } from "node:fs";
import { zipSync } from "fflate";

function npy(rows) {
  const isLogical = typeof rows[0][0] === "boolean";
  const shape = `(${rows.length}, ${rows[0].length})`;
  const header = `{'descr': '${isLogical ? "|b1" : "<f8"}', 'fortran_order': False, 'shape': ${shape}, }`;
  const values = (isLogical ? Uint8Array : Float64Array).from(rows.flat());
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00v\x00${header.padEnd(117)}\n`, "latin1"),
    Buffer.from(values.buffer),
  ]);
}

/** Rows of { x, y, split } as the course stores them, in the form that Playwright uploads. */
export function courseFile(name, rows) {
  const arrays = ["train", "valid", "test"].flatMap((split) =>
    ["x", "y"].map((part) => [
      `${part}_${split}.npy`,
      npy(rows.filter((row) => row.split === split).map((row) => row[part])),
    ]),
  );
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(zipSync(Object.fromEntries(arrays))) };
}

function source(name) {
  const text = readFileSync(new URL(`../../../data/sources/${name}.csv`, import.meta.url), "utf8");
  return text
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(","));
}

function standardised(rows, column) {
  const values = rows.map((row) => Number(row[column]));
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const sd = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return values.map((value) => (value - mean) / sd);
}

export function irisRows() {
  const rows = source("iris");
  const measured = [0, 1, 2, 3].map((column) => standardised(rows, column));
  return rows.map((row, i) => ({
    x: measured.map((values) => values[i]),
    y: ["setosa", "versicolor", "virginica"].map((species) => species === row[4]),
    split: row[5],
  }));
}

export function maunaLoaRows() {
  const rows = source("mauna_loa").filter((row) => row[3] !== "later");
  const [x, y] = [1, 2].map((column) => standardised(rows, column));
  return rows.map((row, i) => ({ x: [x[i]], y: [y[i]], split: row[3] }));
}
