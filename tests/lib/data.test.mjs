import assert from "node:assert/strict";
import { test } from "node:test";
import { fit, predict, selectRows, standardise, summarise, toTable } from "credence";
import { near, range, refuses } from "../support/examples.mjs";

const plain = ({ columns }) => columns.map((column) => ({ ...column, values: [...column.values] }));
const columnOf = (cells) => toTable({ x: cells }).columns[0];

test("row objects and named arrays give the same table", () => {
  const rows = toTable([
    { n: 1, ok: true, day: new Date(5), g: "b" },
    { ok: false, g: "" },
    { n: 3n, day: null, g: "a" },
  ]);
  const arrays = toTable({
    n: [1, null, 3],
    ok: [true, false, null],
    day: [new Date(5), null, null],
    g: ["b", null, "a"],
  });
  assert.deepEqual(plain(rows), plain(arrays));
  assert.deepEqual(plain(rows), [
    { name: "n", type: "number", values: [1, NaN, 3] },
    { name: "ok", type: "category", values: [0, 1, NaN], levels: ["TRUE", "FALSE"] },
    { name: "day", type: "date", values: [5, NaN, NaN] },
    { name: "g", type: "category", values: [0, NaN, 1], levels: ["b", "a"] },
  ]);
});

test("numbers written as text are numbers, and codes stay categories", () => {
  const { type, values } = columnOf(["1", " 2.5", "", "NA", -3, "1e3", "1"]);
  assert.deepEqual([type, ...values], ["number", 1, 2.5, NaN, NaN, -3, 1000, 1]);
  for (const cells of [["007", "120", "120"], ["12345678901234567", "12345678901234568"], ["a", "b", "1"], ["NA"]]) {
    assert.deepEqual([columnOf(cells).type, columnOf(cells).strayCells], ["category", undefined]);
  }
});

test("text that is nearly numbers is refused by its cell, and factor() takes it", async () => {
  const y = [1, 3, 2, 5];
  await refuses(
    fit({ y, x: ["1", "2", "?", "2"] }, "y ~ x"),
    "stray-cell",
    /mostly numbers, but row 3 holds the text "\?"/,
  );
  for (const x of [
    ["1,5", "2,5", "1,5", "3"],
    ["5%", "7%", "5%", "9%"],
    ["$1", "$2", "$1", "$1,200"],
  ]) {
    await refuses(fit({ y, x }, "y ~ x"), "stray-cell", /looks like numbers/);
  }
  const model = await fit({ y, x: ["1", "2", "3+", "2"] }, "y ~ factor(x)");
  assert.ok((await predict(model, { x: ["2", "1"] })).mean.every(Number.isFinite));
});

test("a table or a Float64Array is not copied", () => {
  const x = new Float64Array(3);
  const table = toTable({ x });
  assert.equal(table.columns[0].values, x);
  assert.equal(toTable(table), table);
});

test("columns may be named like a table's own fields", () => {
  assert.deepEqual(
    toTable({ rowCount: [1], columns: [2] }).columns.map(({ name }) => name),
    ["rowCount", "columns"],
  );
});

test("malformed data are refused by name", async () => {
  const column = { name: "x", type: "number", values: new Float64Array(1) };
  for (const [data, pattern] of [
    [{ x: [1, 2], y: [1] }, /"y" has 1 values.*"x" has 2/],
    [{ x: 1 }, /"x" must be an array/],
    [{ x: "abc" }, /"x" must be an array/],
    [{ x: [1, {}] }, /Row 2 of column "x"/],
    [{ x: [1, new Date()] }, /"x" mixes dates/],
    [[[1, 2]], /Row 1 must be an object/],
    [null, /must be a table/],
    [new Uint8Array(2), /readTable/],
    [Promise.resolve([]), /Await/],
    [{ rowCount: 2, columns: [column] }, /"x" has 1 values/],
    [{ rowCount: 1, columns: [column, column] }, /Two columns are named "x"/],
    [{ rowCount: 1, columns: [{ ...column, type: "category" }] }, /needs levels/],
  ]) {
    await refuses(() => toTable(data), "invalid-data", pattern);
  }
});

test("selectRows keeps the order given and refuses a row that is not there", async () => {
  assert.deepEqual([...selectRows({ x: [5, 6, 7] }, [2, 0, 2]).columns[0].values], [7, 5, 7]);
  assert.deepEqual(selectRows({ x: [5, 6, "?"] }, [2, 0]).columns[0].strayCells, [{ row: 0, text: "?" }]);
  await refuses(() => selectRows({ x: [5] }, [1]), "invalid-option", /no row 1/);
  await refuses(() => selectRows({ x: [5, 6] }, [true, false]), "invalid-option", /row numbers/);
});

test("standardise uses the given rows and divisor, and passes over missing values", async () => {
  const sample = await standardise([1, NaN, 3, 5]);
  assert.deepEqual([[...sample.values], sample.centre, sample.spread], [[-1, NaN, 0, 1], 3, 2]);
  assert.deepEqual([...(await standardise([1, null, 3, 5])).values], [-1, NaN, 0, 1]);
  assert.deepEqual([...(await standardise([10], { over: [2, 6], ddof: 0 })).values], [3]);
  await refuses(() => standardise([0.1, 0.1, 0.1]), "invalid-data", /do not vary/);
  await refuses(() => standardise(["a", "b"]), "invalid-data", /numbers/);
});

test("summarise describes numbers", async () => {
  const { histogram, sd, ...rest } = await summarise(columnOf([4, 1, null, 1, 2]));
  assert.deepEqual(rest, {
    count: 4,
    missing: 1,
    distinct: 3,
    mean: 2,
    min: 1,
    median: 1.5,
    max: 4,
    isCount: true,
    levels: [],
  });
  near(sd, Math.SQRT2);
  assert.deepEqual(
    [[...histogram.x], [...histogram.counts]],
    [
      [1, 2, 3, 4],
      [2, 1, 0, 1],
    ],
  );
  const even = await summarise(columnOf(range(1000).map((i) => i)));
  assert.deepEqual([even.distinct, ...even.histogram.counts], [1000, ...Array(20).fill(50)]);
});

test("summarise counts levels, and copes with an empty column", async () => {
  const { levels, distinct, mean } = await summarise(columnOf(["a", "b", "b", null]));
  assert.deepEqual(
    [levels, distinct, mean],
    [
      [
        { level: "b", count: 2 },
        { level: "a", count: 1 },
      ],
      2,
      NaN,
    ],
  );
  const empty = await summarise(columnOf([null, null]));
  assert.deepEqual([empty.count, empty.missing, empty.median], [0, 2, NaN]);
});
