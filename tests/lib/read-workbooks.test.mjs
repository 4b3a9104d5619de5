import assert from "node:assert/strict";
import { test } from "node:test";
import { readTable } from "credence";
import { refuses } from "../support/examples.mjs";
import { cellsOf, formatFixture, noteOf, ods, xlsx, xlsxParts, zipTexts } from "../support/files.mjs";

// Nothing that is read may depend on it.
process.env.TZ = "Pacific/Auckland";

const text = (words) => `<c t="inlineStr"><is><t>${words}</t></is></c>`;
/** A sheet with the one column x, whose cells have no addresses. */
const column = (cells, options) =>
  xlsx({ A: [text("x"), ...cells].map((cell) => `<row>${cell}</row>`).join("") }, options);
const valuesOf = async (...given) => cellsOf(await readTable(column(...given))).x;
const styled = (style, value) => `<c s="${style}"><v>${value}</v></c>`;

test("a sheet's own numbers, dates, truth values and errors", async () => {
  const rows = [
    ["when", "exact", "typed", "ok"],
    [new Date("2024-02-01"), 1.234, "2,5", true],
    [new Date("2024-02-03T10:10:00Z"), "#DIV/0!", "3,25", false],
  ];
  const expected = {
    when: ["2024-02-01", "2024-02-03T10:10:00.000Z"],
    exact: [1.234, null],
    typed: [2.5, 3.25],
    ok: ["TRUE", "FALSE"],
  };
  for (const decimal of [undefined, ","])
    assert.deepEqual(cellsOf(await readTable(xlsx({ A: rows }), { decimal })), expected);
});

test("sheets are listed, and chosen by name or position", async () => {
  const file = xlsx({ Empty: [], First: [["a"], [1]], Second: [["b"], [2]] });
  const table = await readTable(file);
  assert.deepEqual([table.reading.sheet, table.reading.sheets], ["First", ["Empty", "First", "Second"]]);
  assert.match(noteOf(table, "sheet-chosen"), /"Second"/);
  for (const sheet of ["Second", 2]) assert.deepEqual(cellsOf(await readTable(file, { sheet })), { b: [2] });
  await refuses(readTable(file, { sheet: "Third" }), "invalid-option", /"Second".*"Third"/);
  await refuses(readTable(file, { sheet: "Empty" }), "empty-file");
  await refuses(readTable(file.subarray(0, 500)), "damaged-file");
  await refuses(readTable(xlsx({ A: '<row r="1"><c r="A1"><v>one</v></c><c' })), "damaged-file");
});

test("a sheet with only a header is passed over", async () => {
  const table = await readTable(
    xlsx({
      Blank: [["a", "b"]],
      Filled: [
        ["a", "b"],
        [1, 2],
      ],
    }),
  );
  assert.equal(table.reading.sheet, "Filled");
});

for (const format of ["xlsx", "xls", "ods"]) {
  test(`a workbook that LibreOffice saved as ${format}`, async () => {
    const file = formatFixture(`trial.${format}`);
    const table = await readTable(file);
    assert.deepEqual(cellsOf(table), {
      group: ["Tromsø", "Tromsø", "東京", "東京"],
      "Before low": [1, 2, 3, 4],
      "Before high": [2.5, 2, 1e10, 7],
      "After low": [-3, 2, 5, 8],
      "After high": [1.234, 0.01, 6, 9],
      day: ["2024-02-29", "1999-12-31", "2001-01-01", "2001-01-02"],
      shift: [30, 6.25, 0.5, 48],
      start: ["06:30:00", "07:00:00", "06:30:00", "23:59:59"],
      ratio: [0.25, null, 0.75, 1],
      remark: ["ab", "🐧 & co", "two  spaces", null],
    });
    assert.deepEqual([table.reading.format, table.reading.sheet], [format, "Data & more"]);
    assert.match(noteOf(table, "values-interpreted"), /"G" were read as hours/);
    // In xls, these are longer than a record.
    const gap = " ".repeat(9000);
    assert.deepEqual(cellsOf(await readTable(file, { sheet: "Long", header: true })).text, [`a${gap}b`, `東${gap}京`]);
  });
}

test("chart tabs are passed over, and the parts may lie anywhere under any prefix", async () => {
  const sheets = { Chart: null, Data: [["a"], [1]] };
  for (const folder of ["xl/", "", "deep/er/"]) {
    const table = await readTable(xlsx(sheets, { folder }));
    assert.deepEqual([cellsOf(table), table.reading.sheets], [{ a: [1] }, ["Data"]]);
  }
  const prefixed = Object.entries(xlsxParts(sheets)).map(([path, xml]) => [path, xml.replace(/<\/?/g, "$&x:")]);
  assert.deepEqual(cellsOf(await readTable(zipTexts(Object.fromEntries(prefixed)))), { a: [1] });
});

test("a cell without an address follows the last", async () => {
  const rows = `<row>${text("a")}${text("b")}${text("c")}</row><row r="3"><c/><c><v>1</v></c></row><row><c r="B4"><v>2</v></c><c><v>3</v></c></row>`;
  assert.deepEqual(cellsOf(await readTable(xlsx({ A: rows }))), { a: [null, null], b: [1, 2], c: [null, 3] });
});

test("both ways of counting days", async () => {
  const expected = { 1: "2024-01-01", true: "2024-01-01", 0: "2019-12-31", false: "2019-12-31" };
  for (const [flag, day] of Object.entries(expected))
    assert.deepEqual(await valuesOf([styled(1, 43_830)], { properties: `<workbookPr date1904="${flag}"/>` }), [day]);
  assert.deepEqual(await valuesOf([styled(1, 59), styled(1, 61)]), ["1900-02-28", "1900-03-01"]);
});

test("a number's format says whether it is a date, a time of day or a duration", async () => {
  const cases = [
    ["[h]:mm", 0.25, 6],
    ["[mm]:ss", 1.25, 30],
    ["h:mm AM/PM", 0.25, "06:00:00"],
    ["h:mm", 1.25, 30],
    ["h:mm", 45_292.25, "2024-01-01T06:00:00.000Z"],
    ["[$-409]mmmm", 45_292, "2024-01-01"],
    ['0.0 "days"', 45_292, 45_292],
    ["[Red]0.0\\ \\m;[Magenta]General", 2.5, 2.5],
    ["0.00E+00", 2.5, 2.5],
  ];
  for (const [code, value, expected] of cases)
    assert.deepEqual(await valuesOf([styled(4, value)], { formats: [code] }), [expected], code);
  assert.deepEqual(await valuesOf([styled(3, 0.25), styled(2, 1.25)]), [6, 30]);
});

test("an ISO date without a zone is UTC", async () => {
  const iso = (...texts) => valuesOf(texts.map((value) => `<c t="d"><v>${value}</v></c>`));
  const expected = ["2024-01-31T10:00:00.000Z", "2024-01-31T08:00:00.000Z", "2024-01-31"];
  assert.deepEqual(await iso("2024-01-31T10:00:00", "2024-01-31T10:00:00+02:00", "2024-01-31"), expected);
  assert.deepEqual(await iso("10:30:00"), ["10:30:00"]);
});

test("texts keep their runs and escapes, without pronunciation guides", async () => {
  const strings =
    "<si><r><t>a </t></r><r><t>b</t></r><rPh><t>guide</t></rPh></si><si><t>&#128039;_x0041_&amp;lt;</t></si>";
  const cells = [0, 1].map((index) => `<c t="s"><v>${index}</v></c>`);
  assert.deepEqual(await valuesOf(cells, { strings }), ["a b", "🐧A&lt;"]);
});

test("formulas without a stored result are pointed out", async () => {
  const formula = (result) => `<c><f>1+1</f>${result}</c>`;
  const blank = '<c t="str"><f>""</f><v></v></c>';
  const table = await readTable(column([formula("<v>2</v>"), formula("<v/>"), formula(""), blank]));
  assert.match(noteOf(table, "formulas-without-results"), /2 formulas, first in cell A3/);
  await refuses(readTable(column([formula("")]), { header: true }), "empty-file", /recalculate/);

  const awaiting = { properties: '<calcPr fullCalcOnLoad="1"/>' };
  const zeros = await readTable(column([styled(0, 5), formula("<v>0</v>")], awaiting));
  assert.match(noteOf(zeros, "formulas-without-results"), /1 formula, first in cell A3/);
  assert.deepEqual(await valuesOf([formula("<v>0</v>"), formula("<v>2</v>")], awaiting), [0, 2]);
});

test("a merged value belongs to each of its rows, but to only one column of data", async () => {
  const rows = [
    ["age", "a", "b"],
    [30, 1, 2],
    [null, 3, null],
    [41, 5, 6],
    ["Source: made up for this test", null, null],
  ];
  const table = await readTable(xlsx({ A: rows }, { merges: ["A2:A3", "B3:C3", "A5:C5"] }));
  assert.deepEqual(cellsOf(table), { age: [30, 30, 41], a: [1, 3, 5], b: [2, null, 6] });
});

test("an ods writes equal cells and rows once", async () => {
  const cell = (times, value) => `<table:table-cell table:number-columns-repeated="${times}" ${value}/>`;
  const row = (times, cells) => `<table:table-row table:number-rows-repeated="${times}">${cells}</table:table-row>`;
  const seven = cell(2, 'office:value-type="float" office:value="7"');
  const file = ods(row(3, seven + cell(16_000, "")) + row(1_000_000, cell(16_384, "")));
  assert.deepEqual(cellsOf(await readTable(file, { header: false })), { V1: [7, 7, 7], V2: [7, 7, 7] });
});

test("workbooks that are not read are named, with the way out", async () => {
  const parts = xlsxParts({ A: [[1]] });
  const xls = formatFixture("trial.xls");
  const renamed = (name) => {
    const copy = Buffer.from(xls);
    copy.write(`${name}\0`, copy.lastIndexOf("Workbook", undefined, "utf16le"), "utf16le");
    return copy;
  };
  const cases = [
    [zipTexts({ "_rels/.rels": parts["_rels/.rels"].replace("workbook.xml", "workbook.bin") }), /xlsb.*xlsx/],
    [zipTexts({ "META-INF/manifest.xml": "<m><manifest:encryption-data/></m>" }), /password/],
    [renamed("EncryptedPackage"), /password/],
    [renamed("Book"), /Excel 95.*xlsx/],
    [renamed("WordDocument"), /not a workbook/],
  ];
  for (const [file, message] of cases) await refuses(readTable(file), "unsupported-format", message);
});
