// What survey tools, reports and data libraries put into their files beside the data.
import assert from "node:assert/strict";
import { test } from "node:test";
import { range } from "../support/examples.mjs";
import { cellsOf, noteOf, readText } from "../support/files.mjs";

const read = (lines, options) => readText(lines.join("\n"), options);
const cells = async (...given) => cellsOf(await read(...given));
const column = (name, texts, separator = ",") => [
  `i${separator}${name}`,
  ...texts.map((text, i) => `${i}${separator}"${text}"`),
];
/** What each answer to the file's only question gives. */
async function answers(lines, code, pick) {
  const { questions } = (await read(lines)).reading;
  assert.deepEqual(
    questions.map((question) => question.code),
    [code],
  );
  const tables = await Promise.all(questions[0].choices.map(({ settings }) => read(lines, settings)));
  for (const table of tables) assert.deepEqual(table.reading.questions, []);
  return tables.map((table) => pick(cellsOf(table)));
}

const PICKS = ["1", "1,2", "3", "2,3", "2"];

test("ticked answers are lists, and do not change the decimal mark of other columns", async () => {
  const beside = (seconds) => ["rooms,seconds", ...PICKS.map((pick, i) => `"${pick}",${seconds(i)}`)];
  const table = await read(beside((i) => `${i}.25`));
  assert.deepEqual([cellsOf(table).rooms, table.reading.questions], [PICKS, []]);
  assert.match(noteOf(table, "lists"), /"1,2"/);
  const thousands = beside((i) => `${i + 1}.251`);
  assert.deepEqual((await cells(thousands)).seconds, [1.251, 2.251, 3.251, 4.251, 5.251]);
  for (const separator of [",", ";", "\t"]) {
    const lines = column("rooms", PICKS, separator);
    assert.deepEqual(await answers(lines, "ambiguous-lists", ({ rooms }) => rooms[1]), ["1,2", 1.2]);
    assert.deepEqual((await cells(column("rooms", [...PICKS, "1,2,4"], separator))).rooms, [...PICKS, "1,2,4"]);
  }
});

test("between commas, no column of short codes turns points into thousands without a question", async () => {
  for (const picks of [
    ["3,1", "1", "2", "2,1"],
    ["1,4", "1", "2", "2,5"],
    ["1, 2", "1", "2", "2, 3"],
    ["1,2", "1", "-99", "2,3"],
    ["0,2", "1", "0", "1,2"],
    ["10,12", "1", "11", "2,11"],
    ["1,5", "1", "2", "2,5"],
  ]) {
    const table = await read(["rooms,s", ...picks.map((pick, i) => `"${pick}",${i + 1}.251`)]);
    const { rooms, s } = cellsOf(table);
    assert.ok([1.251, "1.251"].includes(s[0]), picks.join(" "));
    assert.ok(rooms[0] === picks[0] || table.reading.questions.length > 0, picks.join(" "));
  }
});

test("decimal commas are not taken for lists", async () => {
  for (const texts of [
    ["1", "1,5", "2", "2,5"],
    ["12,5", "13,2", "14"],
    ["1,3", "1,7", "2", "2,3", "3,3", "1"],
  ])
    assert.deepEqual(
      (await cells(column("x", texts, ";"))).x,
      texts.map((text) => Number(text.replace(",", "."))),
    );
});

test("two columns between tabs are not split at their decimal commas", async () => {
  assert.deepEqual(await cells(["size\tplace", "1,5\tnorth", "2,25\tsouth"]), {
    size: [1.5, 2.25],
    place: ["north", "south"],
  });
  assert.deepEqual(await cells(["north\t1,5", "south\t2,25"]), { V1: ["north", "south"], V2: [1.5, 2.25] });
  assert.deepEqual(await cells(["1,5\t7", "2,25\t8"]), { V1: [1.5, 2.25], V2: [7, 8] });
});

const REGIONS = ["East", "West", "North"];
const adsOf = (k) => range(4).map((i) => 101 + 7 * i + k);
const salesOf = (k) => range(4).map((i) => 503 - 31 * i + k);
const sum = (values) => values.reduce((a, b) => a + b);
const rowsOf = (k) => range(4).map((i) => `${REGIONS[k]},${adsOf(k)[i]},${salesOf(k)[i]}`);
const sumsOf = (k, divisor = 1) => `${sum(adsOf(k)) / divisor},${sum(salesOf(k)) / divisor}`;
const GRAND = `${sum(range(3).flatMap(adsOf))},${sum(range(3).flatMap(salesOf))}`;
const report = (group) => ["region,ads,sales", ...range(3).flatMap(group)];
const REPORTS = {
  "named subtotals": [...report((k) => [...rowsOf(k), `${REGIONS[k]} Total,${sumsOf(k)}`]), `Grand Total,${GRAND}`],
  "totals for each": report((k) => [...rowsOf(k), `Total for ${REGIONS[k]},${sumsOf(k)}`]),
  "one label throughout": report((k) => [...rowsOf(k), `Total,${sumsOf(k)}`]),
  "subtotals that do not add up": report((k) => [...rowsOf(k), "Subtotal,1,2"]),
  "totals above their groups": report((k) => [`Total,${sumsOf(k)}`, ...rowsOf(k)]),
  "a total at the top": report(rowsOf).toSpliced(1, 0, `Total,${GRAND}`),
  "totals and averages": report((k) => [...rowsOf(k), `Sum,${sumsOf(k)}`, `${REGIONS[k]} Average,${sumsOf(k, 4)}`]),
  "German subtotals": report((k) => [...rowsOf(k), `${REGIONS[k]} Ergebnis,${sumsOf(k)}`]),
  "a margin called All": [...report(rowsOf), `All,${GRAND}`],
  "a last row by any name": [...report(rowsOf), `Whole country,${GRAND}`],
  "no labels": [...report((k) => [...rowsOf(k), `,${sumsOf(k)}`]), `,${GRAND}`],
};
for (const [name, lines] of Object.entries(REPORTS))
  test(`a report with ${name}`, async () => {
    const table = await read(lines);
    assert.deepEqual([cellsOf(table), table.reading.questions], [await cells(report(rowsOf)), []]);
    assert.match(noteOf(table, "rows-skipped"), /left out/);
    assert.equal((await read(lines, { totals: "keep" })).rowCount, lines.length - 1);
  });

test("subtotals among years, in an inner column and with currencies", async () => {
  const amounts = ['2020,"$1,000.00"', '2020,"$2,500"', '2020 Total,"$3,500"', '2021,"$1,200"', '2021 Total,"$1,200"'];
  assert.deepEqual(await cells(["year,y", ...amounts]), { year: [2020, 2020, 2021], y: [1000, 2500, 1200] });
  const inner = ["2020,f,3", "2020,m,4", "2020,Total,7", "2021,f,5", "2021,m,6", "2021,Total,11"];
  assert.deepEqual((await cells(["year,sex,y", ...inner])).y, [3, 4, 5, 6]);
});

test("a label that only sounds like a total is data, and one that might be is asked about", async () => {
  const knees = range(60).map(
    (i) => `${["Total knee", "Partial", "Hip", "", "All"][(i * i + (i >> 2)) % 5]},${1 + (i % 3)},${i % 2}`,
  );
  const table = await read(["surgery,days,ok", ...knees]);
  assert.deepEqual([table.rowCount, table.reading.questions], [60, []]);
  const lines = ["g,y", "a,1", "b,2", "Total,9", "a,4", "b,2", "Total,1", "a,7"];
  assert.equal((await read(lines)).rowCount, 7);
  assert.deepEqual(await answers(lines, "ambiguous-totals", ({ y }) => y.length), [5, 7]);
});

const IDS = '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"';
const NUMBERS = ["31,6", "45,7", "28,6"];
const WORDS = ["Agree,Often", "Agree,Never", "Disagree,Often"];
const HEADERS = {
  Qualtrics: [
    ["Q1,Q2", "Your age,Sleep", IDS, ...NUMBERS],
    ["Q1", "Q2"],
  ],
  "Qualtrics, with only words": [
    ["Q1,Q2", "Your view,Sleep", IDS, ...WORDS],
    ["Q1", "Q2"],
  ],
  "questions above words": [
    ["Q1,Q2", "Do you agree?,How often?", ...WORDS],
    ["Q1", "Q2"],
  ],
  SurveyMonkey: [
    ["Respondent ID,Do you agree?,Pets,", ",Response,Cat,Dog", "1,Yes,Cat,", "2,No,,Dog", "3,Yes,Cat,Dog"],
    ["Respondent ID", "Do you agree?", "Pets", "Dog"],
  ],
  "Qualtrics, without identifiers": [
    ["ResponseId,Q1", "Response ID,Please rate us", ...WORDS],
    ["ResponseId", "Q1"],
  ],
  "numbered questions": [
    ["Q1,Q2", "Age,Sleep", ...NUMBERS],
    ["Q1", "Q2"],
  ],
  ERDDAP: [
    ["time,lat,temp", "UTC,degrees_north,degree_C", ...NUMBERS.map((row) => `2024-01-01,${row}`)],
    ["time", "lat", "temp"],
  ],
  "a logger": [
    ["TOA5,Hill,CR1000,Table1,Std", "RECORD,Batt,Temp", "RN,Volts,Deg C", ...NUMBERS.map((row) => `1,${row}`)],
    ["RECORD", "Batt", "Temp"],
  ],
  Orange: [
    ["age,sleep", "continuous,continuous", ",class", ...NUMBERS],
    ["age", "sleep"],
  ],
  HXL: [
    ["Place,People", "#adm1+name,#affected", "a,1", "b,2", "c,3"],
    ["Place", "People"],
  ],
  RDB: [
    ["site\tflow", "15s\t14n", "a\t1", "b\t2", "c\t3"],
    ["site", "flow"],
  ],
  "pandas, with two levels": [
    ["Price,Close,Open", "Ticker,ABC,ABC", "Date,,", ...NUMBERS.map((row, i) => `2024-01-0${i + 1},${row}`)],
    ["Date", "Close", "Open"],
  ],
  "pandas, after grouping": [
    [",mass,mass", ",mean,sd", "species,,", ...NUMBERS.map((row, i) => `s${i},${row}`)],
    ["species", "mean", "sd"],
  ],
};
for (const [name, [lines, names]] of Object.entries(HEADERS))
  test(`the header of ${name}`, async () => {
    const table = await read(lines);
    assert.deepEqual([table.columns.map((column) => column.name), table.rowCount], [names, 3]);
    assert.deepEqual(cellsOf(await read(lines, { like: table })), cellsOf(table));
  });

test("a first answer that is a question, and a last row that doubles, are data", async () => {
  assert.equal((await read(["name,comment", "Ann,Why is that?", "Bo,Fine", "Cy,Good"])).rowCount, 3);
  assert.equal((await read(["dose,cells", ...range(14).map((i) => `${2 ** i},${3 * 2 ** i}`)])).rowCount, 14);
});

test("the user can say how many rows the header has", async () => {
  assert.deepEqual((await cells(["a,b", "9,9", ...NUMBERS], { headerRows: 2 })).a, [31, 45, 28]);
  assert.equal((await read(["Q1,Q2", "Do you agree?,How often?", ...WORDS], { headerRows: 1 })).rowCount, 4);
});

test("missing codes do not hide each other", async () => {
  const suspects = async (codes, options, scale = range(40).map((i) => 1 + (i % 5))) => {
    const { reading } = await read(column("x", [...scale, ...codes]), options);
    return reading.suspectedMissing.map(({ value }) => value).sort((a, b) => a - b);
  };
  for (const codes of [
    [98, 99],
    [97, 98, 99],
    [77, 88, 99],
    [-99, 999],
    [-9, -8, -1],
    [-99, -98],
    [99, 9999],
  ])
    assert.deepEqual(await suspects(codes), codes);
  const ages = range(9000).map((i) => [-1, -2][i % 20] ?? 18 + (i % 60));
  assert.deepEqual(await suspects([], {}, ages), [-2, -1]);
  assert.deepEqual(await suspects([998, 999], {}, ages), [-2, -1, 998, 999]);
  assert.deepEqual(await suspects([98, 99], { missing: [99] }), [98]);
  assert.deepEqual(await suspects([98, 99], { notMissing: { x: [98] } }), [99]);
  assert.deepEqual(await suspects([999], {}, range(100)), [999]);
  assert.deepEqual(
    await suspects(
      [],
      {},
      range(90).map((i) => (i % 30) - 3),
    ),
    [],
  );
});

test("two-digit years of one cohort stay in one century", async () => {
  const days = (...years) => years.map((year) => `13/05/${year}`);
  const yearsOf = ({ x }) => x.map((day) => Number(day.slice(0, 4)));
  const cohort = column("x", days(35, 39, 40, 45));
  assert.deepEqual(yearsOf(await cells(cohort)), [1935, 1939, 1940, 1945]);
  assert.deepEqual(await answers(cohort, "ambiguous-century", (all) => yearsOf(all)[0]), [1935, 2035]);
  assert.deepEqual(yearsOf(await cells(column("x", days(32, 41, 70, 99, "04")))), [1932, 1941, 1970, 1999, 2004]);
  assert.equal((await cells(column("born", days(28, 33)))).born[0], "1928-05-13");
  const plain = await read(column("x", days(45, 99, 24)));
  assert.deepEqual([yearsOf(cellsOf(plain)), plain.reading.questions], [[1945, 1999, 2024], []]);
});

test("a time with a named zone is a date", async () => {
  for (const text of [
    "2024/07/10 1:05:09 PM GMT+1",
    "2024/07/10 5:35:09 PM GMT+5:30",
    "2024-07-10 14:05:09 CEST",
    "July 10, 2024 8:05:09 AM EDT",
    "2024-07-10 08:05:09 America/New_York",
    "2024-07-10T14:05:09+02:00[Europe/Paris]",
    "Wed Jul 10 2024 14:05:09 GMT+0200 (Central European Summer Time)",
    "Wed Jul 10 05:05:09 PDT 2024",
    "2024-07-10 12:05:09 UTC",
  ])
    assert.deepEqual((await cells(column("x", [text]))).x, ["2024-07-10T12:05:09.000Z"], text);
  const change = ["2024-03-31 01:30 Europe/Paris", "2024-03-31 03:30 Europe/Paris"];
  assert.deepEqual((await cells(column("x", change))).x, ["2024-03-31T00:30:00.000Z", "2024-03-31T01:30:00.000Z"]);
  assert.match(noteOf(await read(column("x", ["2024-07-10 12:00 IST"])), "values-interpreted"), /India/);
  for (const text of ["2024-07-10 12:00 XYZ", "2024-07-10 12:00 Mars/Base"])
    assert.deepEqual((await cells(column("x", [text]))).x, [text]);
});

test("NA can be a level, and is asked about where it looks like one", async () => {
  const codes = column("x", ["EMEA", "NA", "APAC"]);
  assert.deepEqual((await cells(codes)).x, ["EMEA", null, "APAC"]);
  assert.deepEqual(await answers(codes, "ambiguous-missing", ({ x }) => x[1]), [null, "NA"]);
  assert.equal((await cells(codes, { types: { x: "category" } })).x[1], "NA");
  for (const texts of [
    ["male", "NA"],
    ["1", "NA"],
    ["TRUE", "NA"],
  ]) {
    const table = await read(column("x", texts), { types: { x: "category" } });
    assert.deepEqual([cellsOf(table).x[1], table.reading.questions], [null, []]);
  }
  assert.deepEqual((await cells(column("x", ["a", "?"]), { notMissing: { x: ["?"] } })).x, ["a", "?"]);
});
