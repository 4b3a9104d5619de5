import { bundled, npy, npz } from "../../support/files.mjs";

function matrix(rows) {
  const shape = [rows.length, rows[0].length];
  const isLogical = typeof rows[0][0] === "boolean";
  return isLogical
    ? npy("|b1", shape, Uint8Array.from(rows.flat()))
    : npy("<f8", shape, Float64Array.from(rows.flat()));
}

/** Rows of { x, y, split } as the course stores them, in the form that Playwright uploads. */
export function courseFile(name, rows) {
  const arrays = ["train", "valid", "test"].flatMap((split) =>
    ["x", "y"].map((part) => [
      `${part}_${split}`,
      matrix(rows.filter((row) => row.split === split).map((row) => row[part])),
    ]),
  );
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(npz(Object.fromEntries(arrays))) };
}

function source(name) {
  const text = String(bundled(`sources/${name}.csv`));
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
