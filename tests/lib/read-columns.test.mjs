import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, noteOf, readText } from "../support/files.mjs";

const readColumn = (cells, options, separator = ",") =>
  readText([`id${separator}x`, ...cells.map((cell, i) => `r${i}${separator}"${cell}"`)].join("\n"), options);
const valuesOf = async (...given) => cellsOf(await readColumn(...given)).x;

test("numbers as people write them", async () => {
  const written = [
    "+1",
    ".5",
    "2.",
    "1e3",
    "1.5D+02",
    "−3",
    "(4.5)",
    "6-",
    "1,234.5",
    "1 000",
    "1'000",
    "１２",
    "-Inf",
  ];
  assert.deepEqual(await valuesOf(written), [1, 0.5, 2, 1000, 150, -3, -4.5, -6, 1234.5, 1000, 1000, 12, -Infinity]);
  assert.deepEqual(await valuesOf(["1.234,5", "2,5", "1.000"], {}, ";"), [1234.5, 2.5, 1000]);
});

test("a unit that a whole column shares is taken off", async () => {
  assert.deepEqual(await valuesOf(["$1,200.50", "-$3", "($4)"]), [1200.5, -3, -4]);
  assert.deepEqual(await valuesOf(["12 kg", "3.5 kg"]), [12, 3.5]);
  assert.match(noteOf(await readColumn(["45%", "5%"]), "values-interpreted"), /"45%" was read as 45/);
  assert.deepEqual(await valuesOf(["12 kg", "3 lb"]), ["12 kg", "3 lb"]);
  assert.deepEqual(await valuesOf(["1A", "2A"]), ["1A", "2A"]);
});

test("missing values have many spellings among numbers, and few among levels", async () => {
  const spellings = ["", "NA", "n/a", "NaN", "null", "None", ".", "-", "?", "#N/A", "#DIV/0!"];
  assert.deepEqual(await valuesOf(["1", ...spellings]), [1, ...spellings.map(() => null)]);
  assert.deepEqual(await valuesOf(["None", "Na", "NA", "K"]), ["None", "Na", null, "K"]);
});

test("a code such as -99.99 is pointed out, and is missing once the user says so", async () => {
  const cells = ["315.7", "-99.99", "317.5", "-99.990"];
  assert.deepEqual((await readColumn(cells)).reading.suspectedMissing, [{ value: -99.99, count: 2, columns: ["x"] }]);
  for (const missing of [[-99.99], ["-99.99"], ["-99,99"], { x: [-99.99] }])
    assert.deepEqual(await valuesOf(cells, { missing }), [315.7, null, 317.5, null]);
  assert.deepEqual(await valuesOf(["1", "refused", "3"], { missing: ["refused"] }), [1, null, 3]);
  assert.equal((await valuesOf(cells, { missing: { id: [-99.99] } }))[1], -99.99);
  for (const ordinary of [
    ["-1", "1", "-1", "-1"],
    ["97", "99", "95"],
    ["-9", "-7", "3"],
  ])
    assert.deepEqual((await readColumn(ordinary)).reading.suspectedMissing, []);
});

test("a stray cell is named, and becomes missing only on request", async () => {
  const cells = Array.from({ length: 500 }, (_, i) => (i === 450 ? "12.5o" : `${i}.50`));
  const table = await readColumn(cells);
  const { type, strayCells, strayFrom } = table.columns[1];
  assert.deepEqual([type, strayFrom, strayCells], ["category", "number", [{ row: 450, text: "12.5o" }]]);
  assert.deepEqual(cellsOf(table).x, cells);
  assert.match(noteOf(table, "stray-cells"), /"x".*"12\.5o" in row 451/);
  assert.deepEqual((await valuesOf(cells, { types: { x: "number" } })).slice(449, 452), [449.5, null, 451.5]);
  assert.equal((await readColumn(cells, { types: { x: "category" } })).columns[1].strayCells, undefined);
  assert.equal((await readColumn(["2024-01-30", "2024-02-30", "2024-03-30"])).columns[1].strayFrom, "date");
});

test("measurements that are mostly below a limit are not taken for levels", async () => {
  const cells = Array.from({ length: 90 }, (_, i) => (i % 3 ? "<LOD" : `${i / 4}`));
  assert.deepEqual((await readColumn(cells)).columns[1].strayCells[0], { row: 1, text: "<LOD" });
});

test("one decimal comma among points is a stray cell, and does not turn the others into thousands", async () => {
  assert.deepEqual((await readColumn(["1.234", "2.345", "0.125", "12,5"])).columns[1].strayCells, [
    { row: 3, text: "12,5" },
  ]);
  assert.deepEqual((await readText('x,y\n1.234,a\n2.345,b\n"12,5",c\n3.456,d\n')).columns[0].strayCells, [
    { row: 2, text: "12,5" },
  ]);
});

test("numbers that a spreadsheet mangled are not read as millions", async () => {
  const table = await readText("year,co2\n19.580.411,315.71\n19.581.260,317.45\n");
  assert.match(noteOf(table, "stray-cells"), /19\.580\.411/);
});

test("codes such as 0, 1, 2 and 3+ are a category, written as they are", async () => {
  const table = await readColumn(["00", "1", "3+", "2", "3+", "00"]);
  assert.deepEqual([table.columns[1].levels, table.notes], [["00", "1", "2", "3+"], []]);
});

test("spellings of one word are one level, but short codes keep their case", async () => {
  const table = await readColumn(["Dream", "dream", "Dream", "Dream.", "Ｄｒｅａｍ", "Zoë", "Zoe\u0308"]);
  assert.deepEqual(table.columns[1].levels, ["Dream", "Zoë"]);
  assert.match(noteOf(table, "levels-merged"), /"dream"/);
  assert.deepEqual(await valuesOf(["true", "False", "TRUE"]), ["TRUE", "FALSE", "TRUE"]);
  assert.deepEqual(await valuesOf(["AA", "Aa", "aa"]), ["AA", "Aa", "aa"]);
  assert.deepEqual(await valuesOf(["Dream", "dream"], { types: { x: "category" } }), ["Dream", "dream"]);
});

test("1.234 is settled by the rest of the file, however far down, or else asked about", async () => {
  assert.deepEqual(cellsOf(await readText("a;b\n1.680;2,5\n197;3\n")).a, [1680, 197]);
  assert.deepEqual(cellsOf(await readText("a;b\n1.680;2.5\n197;3\n")).a, [1.68, 197]);
  assert.equal((await valuesOf([...Array(999).fill("1.680"), "2.5"], {}, ";"))[0], 1.68);
  for (const [text, answers] of [
    ["a;b\n1.680;2\n197;3\n", [1.68, 1680]],
    ["a\tb\n1,680\t2\n", [1680, 1.68]],
  ]) {
    const { columns, reading, notes } = await readText(text);
    const [{ code, choices, message }] = reading.questions;
    assert.deepEqual([columns[0].type, code, notes[0].message], ["category", "ambiguous-decimal", message]);
    for (const [i, { settings }] of choices.entries())
      assert.equal(cellsOf(await readText(text, settings)).a[0], answers[i]);
  }
});

test("dates as people write them", async () => {
  const days = [
    "2024-01-31",
    "2024/1/31",
    "31/01/2024",
    "1/31/24",
    "31.01.2024",
    "31 Jan 2024",
    "31-JAN-24",
    "31JAN2024",
  ];
  for (const day of [
    ...days,
    "January 31st, 2024",
    "Wed, 31 Jan 2024",
    "2024-01-31T02:00:00+02:00",
    "1/31/2024 12:00 AM",
  ])
    assert.deepEqual(await valuesOf([day]), ["2024-01-31"], day);
  for (const month of ["1949-04", "1949M04", "04/1949", "Apr 1949", "Apr-49", "1949-Q2", "Q2 1949"])
    assert.deepEqual(await valuesOf([month]), ["1949-04-01"], month);
  assert.deepEqual(await valuesOf(["2024-03-10 02:30:00", "2024-03-10 2:30:01.5 pm"]), [
    "2024-03-10T02:30:00.000Z",
    "2024-03-10T14:30:01.500Z",
  ]);
  for (const text of ["18.00.00", "10:30", "May", "1-2", "Site 2024"]) assert.deepEqual(await valuesOf([text]), [text]);
});

test("numbers are dates only on request", async () => {
  const text = "date,y\n45322,1\n20240201,2\n";
  assert.match(noteOf(await readText(text), "dates-as-numbers"), /2024-01-31/);
  assert.deepEqual(cellsOf(await readText(text, { types: { date: "date" } })).date, ["2024-01-31", "2024-02-01"]);
});

test("day or month first is decided for a whole column, or else asked about", async () => {
  assert.deepEqual(await valuesOf(["01/02/2024", "13/02/2024"]), ["2024-02-01", "2024-02-13"]);
  assert.deepEqual(await valuesOf(["01/02/2024", "01/13/2024"]), ["2024-01-02", "2024-01-13"]);
  assert.deepEqual(await valuesOf(["01/12/2023", "01/01/2024"]), ["2023-12-01", "2024-01-01"]);
  assert.deepEqual(cellsOf(await readText("a,b\n01/02/2024,01/13/2024\n")).a, ["2024-01-02"]);

  const cells = ["01/02/2024", "03/04/2024"];
  const { columns, reading } = await readColumn(cells);
  assert.deepEqual([columns[1].type, reading.questions[0].columns], ["category", ["x"]]);
  assert.match(reading.questions[0].message, /01\/02\/2024.*2024-02-01.*2024-01-02/);
  assert.deepEqual(await valuesOf(cells, { dateOrder: "month-first" }), ["2024-01-02", "2024-03-04"]);
});
