// Small files that stand for huge tables. Each is read in a process of its own, whose memory is capped.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { constants, deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { formatFixture, npy, npz, ods, xlsx, xlsxParts } from "../support/files.mjs";

const MOST_MEGABYTES = 400;
const READ = `
  import { readFileSync } from "node:fs";
  import { readTable } from "credence";
  const { name, code, message } = await readTable(readFileSync(0)).catch((error) => error);
  console.log(JSON.stringify({ name, code, message, megabytes: process.resourceUsage().maxRSS / 1000 }));`;

function assertRefused(file, expected, code = "too-large") {
  const options = ["--max-old-space-size=200", "--input-type=module", "--eval", READ];
  const outcome = JSON.parse(execFileSync(process.execPath, options, { input: file, cwd: import.meta.dirname }));
  assert.deepEqual([outcome.name, outcome.code], ["CredenceError", code], outcome.message);
  assert.match(outcome.message, expected);
  assert.ok(outcome.megabytes < MOST_MEGABYTES, `${outcome.megabytes} MB`);
}

/** A workbook whose sheet is `start` and then `piece` again and again, packed once. It has no valid end. */
function repeating(start, piece, times) {
  const pack = (text) => deflateRawSync(text, { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([pack(start), ...Array(times).fill(pack(piece))]);
  const parts = Object.entries(xlsxParts({ A: [] })).map(([path, xml]) => [path, Buffer.from(xml)]);
  const zip = Buffer.from(zipSync({ ...Object.fromEntries(parts), "xl/tabs/0.xml": packed }, { level: 0 }));
  // The sheet is the last entry. Both of its headers are changed to say that it is deflated.
  for (const method of [zip.indexOf("xl/tabs/0.xml") - 22, zip.lastIndexOf("PK\x01\x02") + 10]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(start.length + times * piece.length, method + 14);
  }
  return zip;
}

const patched = (name, change) => {
  const file = Buffer.from(formatFixture(name));
  change(file);
  return file;
};

const long = "x".repeat(30_000);
const odsRows = (rows, columns, cell) =>
  ods(
    `<table:table-row table:number-rows-repeated="${rows}"><table:table-cell table:number-columns-repeated="${columns}" ${cell}</table:table-cell></table:table-row>`,
  );
const corners = `<row><c t="inlineStr"><is><t>${long}</t></is></c></row><row r="30000"><c><v>1</v></c></row>`;
const empty = new Uint8Array(0);

const CASES = {
  "an xlsx with one long text used 20,000 times": [
    () => xlsx({ A: '<row><c t="s"><v>0</v></c></row>'.repeat(20_000) }, { strings: `<si><t>${long}</t></si>` }),
    /cells hold/,
  ],
  "an xlsx with one long text merged down 30,000 rows": [
    () => xlsx({ A: corners }, { merges: ["A1:A1048576"] }),
    /cells hold/,
  ],
  "an xlsx of 30 million cells": [
    () => repeating("<worksheet>", `<row>${"<c><v>1</v></c>".repeat(1000)}</row>`.repeat(10), 3000),
    /25,000,000 cells/,
  ],
  "an xlsx with an endless cell": [() => repeating("<worksheet><c><v>", long, 10_000), /One cell/],
  "an xlsx with an endless comment": [() => repeating("<worksheet><!--", "<".repeat(30_000), 10_000), /One cell/],
  "an ods with one cell repeated a billion times": [
    () => odsRows(1e6, 1000, 'office:value-type="float" office:value="1">'),
    /25,000,000 cells/,
  ],
  "an ods with one long text repeated": [() => odsRows(20_000, 1, `><text:p>${long}</text:p>`), /cells hold/],
  "an ods with a billion spaces": [() => odsRows(1, 1, '><text:p><text:s text:c="1000000000"/></text:p>'), /One cell/],
  "an xls with a far-off cell": [
    () => patched("trial.xls", (file) => file.fill(0xff, ...[4, 8].map((at) => at + file.indexOf("fd000a00", "hex")))),
    /25,000,000 cells/,
  ],
  "an npz of 25,000 arrays": [
    () => npz(Object.fromEntries(Array.from({ length: 25_000 }, (_, j) => [j, npy("|u1", [1], Uint8Array.of(1))]))),
    /20,000/,
  ],
  "an npz of 90 million texts without length": [() => npz({ x: npy("<U0", [9e7], empty) }), /90,000,000 rows/],
  "an npz of 90 million rows without columns": [() => npz({ x_train: npy("<f8", [9e7, 0], empty) }), /90,000,000 rows/],
  "an SPSS file that declares a billion rows": [
    () => patched("survey.zsav", (file) => file.writeInt32LE(1e9, 80)),
    /1,000,000,000 rows/,
  ],
  "a Stata file that declares a billion rows": [
    () => patched("periods.dta", (file) => file.writeInt32LE(1e9, 6)),
    /1,000,000,000 rows/,
  ],
  "a Parquet file of 120 million zeros": [() => formatFixture("many-cells.parquet"), /100,000,000 cells/],
  "a Parquet file of long texts": [() => formatFixture("long-texts.parquet"), /unpacks to/],
  "a Parquet file of texts that repeat the one before": [() => formatFixture("shared-starts.parquet"), /unpacks to/],
};

for (const [name, [make, message]] of Object.entries(CASES))
  test(`${name} is too large`, () => assertRefused(make(), message));

test("a Parquet page with a run of 100 million values is damaged", () => {
  // A column's five present values are followed by their places in the dictionary, of three bits each.
  const file = patched("orders.none.parquet", (bytes) =>
    bytes.write("feffff7f", bytes.indexOf("020000000a01030388", "hex") + 7, "hex"),
  );
  assertRefused(file, /run is longer/, "damaged-file");
});
