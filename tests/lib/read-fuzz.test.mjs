// Damages a sound file of each format at random. FUZZ_RUNS and FUZZ_SEED make a longer or another run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CredenceError, readTable } from "credence";
import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { formatFixture, npy, npz } from "../support/files.mjs";

const settings = { numRuns: Number(process.env.FUZZ_RUNS ?? 100), seed: Number(process.env.FUZZ_SEED ?? 1) };

const SPLICES = [
  ...["\0", "\xff", "\xff\xff\xff\x7f", "\xfe\xff\xff\xff", "\0\0\0\0", "\x80"],
  ...['"', ",", ";", "\n", "-", ".", "0", "999999", "1e999", "<", "/>", "&#9999999;"],
].map((text) => Buffer.from(text, "latin1"));

const edits = fc.array(
  fc.record({
    place: fc.noBias(fc.nat(999_999)).map((millionths) => millionths / 1e6),
    bytes: fc.oneof(fc.constantFrom(...SPLICES), fc.uint8Array({ minLength: 1, maxLength: 2 })),
    how: fc.noBias(fc.constantFrom(...Array(8).fill("overwrite"), "insert", "cut")),
  }),
  { minLength: 1, maxLength: 3 },
);

const damage = (file, list) =>
  list.reduce((bytes, edit) => {
    const at = Math.floor(edit.place * bytes.length);
    const rest = { overwrite: at + edit.bytes.length, insert: at, cut: bytes.length }[edit.how];
    return Buffer.concat([bytes.subarray(0, at), edit.bytes, bytes.subarray(rest)]);
  }, file);

/** Damages a part and zips it again, because a checksum would stop the damage before it reached a reader. */
function damageInside(file, list) {
  const parts = unzipSync(file, { filter: ({ name }) => /sheet[23]|book|Strings|xl\/styles|content|npy/.test(name) });
  const names = Object.keys(parts);
  const name = names[Math.round(list[0].place * 1e6) % names.length];
  return zipSync({ ...parts, [name]: damage(parts[name], list) }, { level: 0 });
}

async function assertTableOrRefusal(bytes) {
  const table = await readTable(bytes).catch((error) => assert.ok(error instanceof CredenceError, error.stack));
  if (!table) return;
  assert.equal(new Set(table.columns.map(({ name }) => name)).size, table.columns.length);
  for (const { name, type, values, levels } of table.columns) {
    assert.ok(name !== "" && values.length === table.rowCount, name);
    const isSound = { number: () => true, date: (time) => new Date(time).toJSON(), category: (code) => levels[code] };
    assert.ok(
      values.every((value) => Number.isNaN(value) || isSound[type](value)),
      name,
    );
    assert.equal(new Set(levels).size, levels?.length ?? 0, name);
  }
}

const FILES = {
  csv: Buffer.from(
    'Title\n\nday;"a ""b""";cost\n31.01.2024;x;1.234,5\n01.02.2024;"y\nz";-99\n02.02.2024;NA;3\nTotal;;9\n',
  ),
  npz: npz({
    m: npy("<i4", [2, 2], Int32Array.of(1, 2, -3, 4)),
    when: npy("<M8[D]", [2], BigInt64Array.of(1n, 2n)),
    text: npy("<U2", [2], Uint32Array.of(65, 66, 67, 0)),
  }),
};
const FIXTURES = [
  ...["xlsx", "xls", "ods"].map((extension) => `trial.${extension}`),
  ...["sav", "zsav", "por", "dta", "xpt", "sas7bdat"].map((extension) => `survey.${extension}`),
  ...["none", "zstd", "v2"].map((variant) => `orders.${variant}.parquet`),
];
for (const name of FIXTURES) FILES[name] = formatFixture(name);

for (const [name, file] of Object.entries(FILES)) {
  const apply = /(npz|xlsx|ods)$/.test(name) ? damageInside : damage;
  test(`a damaged ${name} gives a sound table or a CredenceError`, () =>
    fc.assert(
      fc.asyncProperty(edits, (list) => assertTableOrRefusal(apply(file, list))),
      settings,
    ));
}
