import assert from "node:assert/strict";
import { test } from "node:test";
import { READ_LIMITS, readTable } from "credence";
import { refuses } from "../support/examples.mjs";
import { npy, npz, readText, xlsx } from "../support/files.mjs";

const row = (width, cell) => `${Array.from({ length: width }, (_, j) => cell(j)).join(",")}\n`;
const repeated = (header, line, count) => Buffer.concat([Buffer.from(header), Buffer.alloc(line.length * count, line)]);
const longFile = (rows) =>
  repeated(
    row(20, (j) => `x${j}`),
    row(20, (j) => j % 7),
    rows,
  );

/** Changes the size that a zip declares for its only entry. */
function declaring(size, zip) {
  const bytes = Buffer.from(zip);
  bytes.writeUInt32LE(size, 22);
  bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

test("2,000,000 rows of 20 columns are read, with progress", async () => {
  const fractions = [];
  const onProgress = ({ stage, fraction }) => stage === "Reading the rows" && fractions.push(fraction);
  const { rowCount, columns } = await readTable(longFile(2_000_000), { onProgress });
  assert.deepEqual([rowCount, columns.length, columns[19].values.length], [2_000_000, 20, 2_000_000]);
  assert.ok(columns[19].values.every((value) => value === 5));
  assert.ok(fractions.length > 10 && fractions.every((fraction, i) => fraction > (fractions[i - 1] ?? 0)));
  assert.equal(fractions.at(-1), 1);
});

test("the widest table is read, and one more column is refused", async () => {
  const wide = (width) =>
    repeated(
      row(width, (j) => `x${j}`),
      row(width, (j) => j / 4),
      30,
    );
  const { rowCount, columns } = await readTable(wide(READ_LIMITS.columns));
  assert.deepEqual([rowCount, columns.at(-1).name, columns.at(-1).values[29]], [30, "x19999", 19_999 / 4]);
  await refuses(readTable(wide(READ_LIMITS.columns + 1)), "too-large", /20,001 columns/);
});

test("a cancel that arrives as an event stops the reading", async () => {
  const controller = new AbortController();
  let reached = 0;
  const onProgress = ({ stage, fraction }) => {
    if (stage !== "Reading the rows") return;
    if (reached === 0) setTimeout(() => controller.abort());
    reached = fraction;
  };
  await refuses(readTable(longFile(2_000_000), { signal: controller.signal, onProgress }), "cancelled");
  assert.ok(reached < 1);
  assert.equal((await readText("a\n1\n")).rowCount, 1);
});

test("a file or a row past its limit is refused", async () => {
  await refuses(readTable(new Uint8Array(READ_LIMITS.bytes + 1)), "too-large", /1,000 MB/);
  await refuses(readTable(repeated("a,b\n", "x", READ_LIMITS.rowBytes + 1e6)), "too-large", /One row/);
});

test("a zip that would inflate past the limit is refused, even if it lies about its size", async () => {
  const zeros = npz({ x: npy("<f8", [500_000], new Float64Array(500_000)) }, 9);
  await refuses(readTable(declaring(4e9, zeros)), "too-large", /unpacks to 4,000 MB/);
  await refuses(readTable(declaring(1000, zeros)), "damaged-file");
  await refuses(readTable(npz({ x: npy("<U0", [1e9, 9], new Uint8Array(0)) })), "too-large", /cells/);
});

test("a sheet with a far-off cell is refused, but not one that is only formatted there", async () => {
  const near = '<row r="1"><c r="A1"><v>1</v></c></row>';
  const far = (content) => xlsx({ A: `${near}<row r="1048576"><c r="XFD1048576" s="0"${content}</row>` });
  await refuses(readTable(far("><v>1</v></c>")), "too-large", /XFD/);
  await refuses(readTable(xlsx({ A: `${near}<row r="2000000000"><c><v>1</v></c></row>` })), "too-large");
  assert.equal((await readTable(far("/>"))).rowCount, 1);
});
