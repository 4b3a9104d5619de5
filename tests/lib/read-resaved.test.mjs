// The bundled examples, saved again as people and their programs save them, must read as the clean files do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "credence";
import { bundled, cellsOf, xlsx } from "../support/files.mjs";

const isNumber = (cell) => /^-?[\d.]+$/.test(cell);
const join = (rows, separator = ",", end = "\n") => rows.map((row) => row.join(separator) + end).join("");
const eachCell = (rows, change) => rows.map((row) => row.map(change));
const eachNumber = (rows, change) => eachCell(rows, (cell) => (isNumber(cell) ? change(cell) : cell));
const eachMissing = (rows, spelling) => eachCell(rows, (cell) => cell || spelling);
const decimalCommas = (rows) => eachNumber(rows, (cell) => cell.replace(".", ","));
const grouped = (cell, mark) => cell.replace(/^(\d)(\d{3})\b/, `$1${mark}$2`);
const quote = (cell) => `"${cell}"`;
const padded = (rows, ...first) => rows[0].map((_, j) => first[j] ?? "");
const typed = (rows) => eachCell(rows, (cell) => (isNumber(cell) ? Number(cell) : cell || null));

const VARIANTS = {
  "Windows line ends and a byte-order mark": (rows) => `\ufeff${join(rows, ",", "\r\n")}`,
  "old Mac line ends": (rows) => join(rows, ",", "\r"),
  "doubled carriage returns": (rows) => join(rows, ",", "\r\r\n"),
  "no last line end": (rows) => join(rows).trim(),
  "UTF-16 with tabs": (rows) => Buffer.from(`\ufeff${join(rows, "\t", "\r\n")}`, "utf16le"),
  "big-endian UTF-16": (rows) => Buffer.from(`\ufeff${join(rows)}`, "utf16le").swap16(),
  semicolons: (rows) => join(rows, ";"),
  "semicolons and decimal commas": (rows) => join(decimalCommas(rows), ";"),
  "tabs and decimal commas": (rows) => join(decimalCommas(rows), "\t"),
  "quoted decimal commas": (rows) => join(eachCell(decimalCommas(rows), (c) => (c.includes(",") ? quote(c) : c))),
  "thousands commas": (rows) => join(eachNumber(rows, (cell) => quote(grouped(cell, ",")))),
  "thousands spaces": (rows) =>
    join(
      eachCell(decimalCommas(rows), (c) => (c.includes("-") ? c : grouped(c, "\u00a0"))),
      ";",
    ),
  exponents: (rows) => join(eachNumber(rows, (cell) => Number(cell).toExponential().toUpperCase())),
  "every cell quoted": (rows) => join(eachCell(rows, quote)),
  "padded cells": (rows) => join(rows, " ,  "),
  "aligned columns": (rows) =>
    join(
      eachCell(eachMissing(rows, "NA"), (cell) => cell.padStart(20)),
      "",
    ),
  "a Markdown table": ([names, ...rows]) =>
    join(
      [names, names.map(() => "---"), ...rows].map((r) => ["", ...r, ""]),
      " | ",
    ),
  "a code fence": (rows) => `\`\`\`csv\n${join(rows)}\`\`\`\n`,
  "a sep line": (rows) => `sep=;\n${join(rows, ";")}`,
  "a title": (rows) => `Survey results, second wave\n\n${join(rows)}`,
  "a padded title": (rows) => join([padded(rows, "Survey 2024"), padded(rows), ...rows]),
  "export details": (rows) => `Exported,2024-07-01\nRows,${rows.length}\n\n${join(rows)}`,
  comments: (rows) => `# One, two, "three\n#\n${join(rows.slice(0, 9))}# a pause, at last\n${join(rows.slice(9))}`,
  "a thousand comments": (rows) =>
    `${"# How the data were gathered, in detail and at length, line after line.\n".repeat(1000)}${join(rows)}`,
  "a commented header": (rows) => `# ${join(eachMissing(rows, "nan"), " ")}`,
  "a row of units": ([names, ...rows]) => join([names, rows[0].map((c) => (isNumber(c) ? "(kg)" : "")), ...rows]),
  "a row of dashes for units": ([names, ...rows]) => join([names, names.map(() => "-"), ...rows]),
  "group names above the header": (rows) =>
    join([padded(rows, "Subject", "", "Measured").slice(0, rows[0].length), ...rows]),
  "empty rows and columns": (rows) =>
    join([...rows.slice(0, 5), padded(rows), [" "], ...rows.slice(5)].map((r) => ["", ...r, "", ""])),
  "a separator after each row of data": ([names, ...rows]) => join([names, ...rows.map((row) => [...row, ""])]),
  "a totals row and a source": (rows) =>
    join([...rows, rows[0].map((_, j) => (j ? "999" : "Total")), [], ["Source: a survey"]]),
  "two files joined": (rows) => join([...rows.slice(0, 20), rows[0], ...rows.slice(20)]),
  "R's write.csv": (rows) => join(eachMissing(rows, "NA").map((row, i) => [quote(i || ""), ...row])),
  "R's write.table": (rows) =>
    join(
      eachMissing(rows, "NA").map((row, i) => (i ? [quote(i), ...row] : row.map(quote))),
      " ",
    ),
  "a pandas index": (rows) => join(rows.map((row, i) => [i ? i - 1 : "", ...row])),
  "question marks for missing": (rows) => join(eachMissing(rows, "?")),
  xlsx: (rows) => xlsx({ Data: typed(rows) }),
  "xlsx with numbers as text": (rows) => xlsx({ Data: eachCell(decimalCommas(rows), (cell) => cell || null) }),
  "xlsx with a cover and a margin": (rows) =>
    xlsx({ Notes: [["About"], ["Made in May"]], Data: [["A title"], [], ...typed(rows).map((row) => [null, ...row])] }),
};

for (const name of ["penguins", "pima", "quine", "insurance", "air_passengers"]) {
  const lines = String(bundled(`sources/${name}.csv`))
    .trim()
    .split(/\r?\n/);
  const rows = eachCell(
    lines.map((line) => line.split(",")),
    (cell) => (cell === "NA" ? "" : cell),
  );
  test(name, async (t) => {
    const clean = cellsOf(await readTable(bundled(`${name}.npz`)));
    for (const [variant, save] of Object.entries(VARIANTS)) {
      await t.test(variant, async () => {
        const bytes = Buffer.from(save(rows));
        const table = await readTable(bytes);
        assert.deepEqual(cellsOf(table), clean);
        // What the reader understood, given back to it as settings, changes nothing.
        const { header, delimiter, decimal, skip, encoding, sheet } = table.reading;
        const again = await readTable(bytes, { header, delimiter, decimal, skip, encoding, sheet });
        assert.deepEqual(cellsOf(again), clean);
      });
    }
    await t.test("no header", async () => {
      const table = await readTable(Buffer.from(join(rows.slice(1))));
      assert.deepEqual(
        Object.entries(cellsOf(table)),
        Object.values(clean).map((cells, j) => [`V${j + 1}`, cells]),
      );
    });
  });
}
