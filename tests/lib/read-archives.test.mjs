import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "credence";
import { zipSync } from "fflate";
import { refuses } from "../support/examples.mjs";
import { bundled, cellsOf, npy, npz } from "../support/files.mjs";

const numbers = (shape, ...values) => npy("<f8", shape, Float64Array.from(values));

test("a course file's arrays are stacked by split", async () => {
  const file = npz({
    y_test: npy("|b1", [1, 1], Uint8Array.of(1)),
    x_test: numbers([1, 2], 5, 6),
    x_train: numbers([2, 2], 1, 2, 3, 4),
    y_train: npy("|b1", [2, 1], Uint8Array.of(0, 1)),
  });
  const expected = { x1: [1, 3, 5], x2: [2, 4, 6], y1: [0, 1, 1], split: ["train", "train", "test"] };
  assert.deepEqual(Object.entries(cellsOf(await readTable(file))), Object.entries(expected));
});

test("NumPy's types, byte orders and layouts", async () => {
  const file = npz({
    m: npy("<i4", [2, 2], Int32Array.of(1, 2, -3, 4), true),
    big: npy(">u2", [2], Uint8Array.of(1, 0, 0, 1)),
    when: npy("<M8[ns]", [2], BigInt64Array.of(86_400n * 10n ** 9n, -(2n ** 63n))),
    text: npy("<U2", [2], Uint32Array.of(0x1f427, 0, 0, 0)),
  });
  const expected = { m1: [1, 2], m2: [-3, 4], big: [256, 1], when: ["1970-01-02", null], text: ["🐧", null] };
  assert.deepEqual(cellsOf(await readTable(file)), expected);
});

test("types and missing codes apply to an npz too", async () => {
  const clean = cellsOf(await readTable(bundled("insurance.npz")));
  const table = await readTable(bundled("insurance.npz"), {
    types: { District: "category" },
    missing: { Claims: [0] },
  });
  const changed = { District: clean.District.map(String), Claims: clean.Claims.map((count) => count || null) };
  assert.deepEqual([cellsOf(table), table.reading.format], [{ ...clean, ...changed }, "npz"]);
});

test("arrays that make no table are refused by name", async () => {
  const one = numbers([1], 1);
  const cases = [
    [{ a: one, b: numbers([2], 1, 2) }, /a has 1 .*b 2/],
    [{ x_train: one, x_test: one, y_train: one }, /y_test is missing/],
    [{ x_train: one, x_test: numbers([1, 2], 1, 2) }, /different columns/],
    [{ cube: numbers([1, 1, 1], 1) }, /"cube"/],
    [{ pickled: npy("|O", [1], Uint8Array.of(0)) }, /"pickled" has the type \|O/],
  ];
  for (const [arrays, message] of cases) await refuses(readTable(npz(arrays)), "unsupported-format", message);
  await refuses(readTable(zipSync({ "a.txt": Uint8Array.of(1) })), "unsupported-format", /not xlsx, ods or npz/);
  await refuses(readTable(Buffer.from("a,b\n1,2"), { name: "iris.npz" }), "unsupported-format", /npz/);
});

test("no damaged byte or cut of an npz gives other numbers", async () => {
  const file = npz({ x: numbers([2], 1.5, 2.5) });
  const outcome = (bytes) =>
    readTable(bytes).then(
      (table) => assert.deepEqual(table.columns[0].values, Float64Array.of(1.5, 2.5)),
      (error) => assert.equal(error.name, "CredenceError", error.stack),
    );
  for (let at = 4; at < file.length; at++) {
    await outcome(file.with(at, file[at] ^ 0x10));
    await outcome(file.subarray(0, at));
  }
  await refuses(readTable(npz({ x: numbers([1e9], 1) })), "damaged-file", /"x"/);
});
