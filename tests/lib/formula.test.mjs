import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, fit, outlineFormula, predict } from "credence";
import { codesOf, near, range, refuses } from "../support/examples.mjs";

const DAY = 86_400_000;
const rows = range(24).map((i) => ({
  y: 2 + i / 2 + Math.sin(i * i),
  x: i,
  g: ["b", "C", "a"][i % 3],
  dose: [10, 2.5, 9, 100][i % 4],
  treated: i % 5 < 2,
  day: new Date(Date.UTC(2024, 0, 1) + i * DAY),
  "mass (g)": 1 + ((i * 7) % 11),
}));
const changed = (column, value) => rows.map((row, i) => ({ ...row, [column]: value(i, row) }));
const namesOf = async (formula, options) =>
  (await describe(rows, formula, options)).priors.map(({ name }) => name).slice(1, -1);
const messageOf = ({ notes }, code) => notes.find((note) => note.code === code)?.message;

test("coefficients have the names and order of R", async () => {
  assert.deepEqual(await namesOf("y ~ g:x + factor(dose) + x + treated + log(`mass (g)`)"), [
    ...["factor(dose)9", "factor(dose)10", "factor(dose)100", "x", "treatedTRUE", "log(`mass (g)`)"],
    ...["gb:x", "gC:x"],
  ]);
});

test("a description lists the terms, offsets and predictors", async () => {
  const got = await describe(rows, "log(y) ~ g*scale(x) + factor(dose) + offset(`mass (g)`/pi)");
  assert.deepEqual(got.response, { name: "log(y)", columns: ["y"], transform: "log" });
  assert.deepEqual(got.terms, ["g", "scale(x)", "factor(dose)", "g:scale(x)"]);
  assert.deepEqual(got.offsets, ["offset(`mass (g)`/pi)"]);
  assert.deepEqual(got.predictors, [
    { name: "g", levels: ["a", "b", "C"] },
    { name: "x" },
    { name: "dose", levels: ["2.5", "9", "10", "100"] },
    { name: "mass (g)" },
  ]);
});

test("an outline needs only the names of the columns", async () => {
  assert.deepEqual(await outlineFormula("cbind(s, n - s) ~ 0 + .:x - x + offset(z)", ["s", "n", "x", "z"]), {
    response: { text: "cbind(s, n - s)", columns: ["s", "n"] },
    terms: [{ text: "x:z", columns: ["x", "z"] }],
    offsets: [{ text: "offset(z)", columns: ["z"] }],
    hasIntercept: false,
  });
});

test("reference levels can be chosen", async () => {
  const names = await namesOf("y ~ g + factor(dose)", { references: { g: "C", dose: 10 } });
  assert.deepEqual(names, ["ga", "gb", "factor(dose)2.5", "factor(dose)9", "factor(dose)100"]);
  await refuses(() => namesOf("y ~ g", { references: { g: "z" } }), "invalid-option", /"z".*"a", "b" and "C"/);
  await refuses(() => namesOf("y ~ g", { references: { G: "a" } }), "invalid-option", /"G"/);
  await refuses(() => namesOf("y ~ dose", { references: { dose: 9 } }), "invalid-option", /"dose".*category/);
  await refuses(() => namesOf("y ~ g", { family: "gaussian", event: "a" }), "invalid-option", /event is for/);
});

test("a date counts in days, and can be compared with one written out", async () => {
  const slope = async (formula) => (await fit(rows, formula)).parameters[1].mean;
  near(await slope("y ~ day"), await slope("y ~ x"));
  near(await slope('y ~ I(day >= "2024-01-11")'), await slope("y ~ I(x >= 10)"));
});

test("logical values and compared categories work in arithmetic", async () => {
  const evidence = async (data, formula) => (await fit(data, formula)).evidence.value;
  const byHand = changed("z", (_, row) => row.x * (row.g !== "C") + row.treated);
  near(await evidence(rows, 'y ~ I(x * (g != "C") + treated)'), await evidence(byHand, "y ~ z"));
});

test("dropped rows are counted by cause, and only columns in use drop any", async () => {
  const gaps = rows.map((row, i) => ({ ...row, x: i < 3 ? null : i, g: i === 7 ? null : row.g, dose: null }));
  const got = await describe(gaps, "y ~ log(x) + g + dose - dose");
  assert.deepEqual(got.rows, { used: 20, dropped: 4 });
  assert.equal(
    messageOf(got, "rows-dropped"),
    "4 of 24 rows were left out: x is missing (3 rows) and g is missing (row 8).",
  );
  await refuses(() => fit(gaps, "y ~ g + scale(dose)"), "no-rows", /dose is missing/);
});

test("a transform that fails only in a dropped row is no error", async () => {
  const got = await describe(
    changed("dose", (i) => (i === 0 ? null : i * i)),
    "y ~ log(x) + dose",
  );
  assert.equal(got.rows.used, 23);
});

test("an empty cell and an ignored power are noted, and a single level is a constant", async () => {
  const holed = rows.filter((row) => !(row.g === "C" && row.treated));
  assert.match(messageOf(await describe(holed, "y ~ g * treated"), "empty-cell"), /g "C" with treated "TRUE"/);
  assert.match(messageOf(await describe(rows, "y ~ x + x^2"), "power-ignored"), /I\(x\^2\)/);
  assert.deepEqual(
    codesOf(
      await describe(
        changed("g", () => "only"),
        "y ~ x + g",
      ),
    ),
    ["constant-column"],
  );
});

test("new rows may hold a column in another form", async () => {
  const model = await fit(
    changed("code", (i) => (i % 7 < 3 ? "00" : "01")),
    "y ~ factor(dose) + treated + day + code + `mass (g)`",
  );
  const usual = { dose: 9, treated: true, day: new Date("2024-01-05"), code: "01", "mass (g)": 4 };
  const other = { dose: "9.0", treated: 1, day: "2024-01-05", code: 1, "mass (g)": "4" };
  const [want] = (await predict(model, [usual])).mean;
  assert.ok(Number.isFinite(want));
  assert.deepEqual([...(await predict(model, [other, { ...other, "mass (g)": "4 g" }])).mean], [want, NaN]);
  for (const name of Object.keys(usual)) {
    const { skipped } = await predict(model, [{ ...usual, [name]: null }]);
    assert.deepEqual(
      skipped.map(({ reason }) => reason),
      [`${name} is missing`],
    );
  }
  await refuses(() => predict(model, [{ ...usual, day: 2024 }]), "invalid-data", /"day" held dates/);
  await refuses(
    () =>
      predict(
        model,
        [{ ...usual, dose: undefined }].map(({ dose, ...rest }) => ({ ...rest, Dose: 9 })),
      ),
    "unknown-column",
    /"dose".*Dose/,
  );
});

test("a transform that fails on a new row empties only that row", async () => {
  const got = await predict(await fit(rows, "y ~ log(dose)"), { dose: [0, 1, -1, Infinity] });
  assert.deepEqual([...got.mean].map(Number.isNaN), [true, false, true, true]);
});

test("text among numbers is refused unless the formula asks for categories", async () => {
  const typo = changed("dose", (i, row) => (i === 4 ? "1o" : row.dose));
  await refuses(() => fit(typo, "y ~ log(dose)"), "stray-cell", /"dose" is mostly numbers, but row 5 .*"1o"/);
  await refuses(
    () =>
      fit(
        changed("x", (i) => `${i},5`),
        "y ~ x",
      ),
    "stray-cell",
    /"x".*kept as text/,
  );
  assert.equal((await describe(typo, "y ~ factor(dose)")).predictors[0].levels.length, 5);
  assert.equal((await describe(typo, "y ~ x")).rows.used, 24);
});

test("a formula that cannot be worked out is refused by name", async () => {
  for (const [formula, code, pattern] of [
    ["y ~ x + Dose", "unknown-column", /Did you mean dose\?.*character 9/],
    ["y ~ mass", "unknown-column", /Did you mean `mass \(g\)`/],
    ["y ~ lg(x)", "invalid-formula", /Did you mean log\(\)/],
    ["y ~ log(x)", "invalid-data", /log\(x\) is not a finite number in row 1\./],
    ["y ~ I(sqrt(x - 3) > 1)", "invalid-data", /row 1 and 2 more/],
    ["y ~ I(x * 1e200):I(dose * 1e200)", "invalid-data", /not a finite number/],
    ["y ~ log(g)", "invalid-formula", /g holds categories/],
    ['y ~ I(g == "c")', "invalid-formula", /"c" is not one of the levels/],
    ["y ~ poly(dose, 4)", "invalid-formula", /distinct values, which is 4/],
    ["y ~ poly(x, dose)", "invalid-formula", /degree must be one fixed value/],
    ["y ~ log(poly(x, 2))", "invalid-formula", /several columns/],
    ["y ~ fourier(x, 0, 1)", "invalid-formula", /period must be above zero/],
    ["y ~ I(3)", "invalid-formula", /constant/],
    ["y ~ 0", "invalid-formula", /nothing to fit/],
    ["y = x", "invalid-formula", /y ~ x/],
  ]) {
    await refuses(() => fit(rows, formula), code, pattern);
  }
});

test("a model past the limits is refused before it is built", async () => {
  const count = 100_000;
  const data = { y: new Float64Array(count).map((_, i) => i), id: range(count).map((i) => `id${i >> 1}`) };
  await refuses(() => fit(data, "y ~ id"), "too-large", /id, with 50,000 levels.*2,000 columns/);
  await refuses(() => fit(data, "y ~ factor(y)"), "too-large", /factor\(y\).*2,000 columns/);
  await refuses(() => fit(data, "y ~ factor(y %% 50):factor(y %% 51)"), "too-large", /2,000 columns/);
  await refuses(() => fit(data, "y ~ fourier(y, 7, 900)"), "too-large", /150,000,000 cells/);
  const wide = Object.fromEntries(range(100).map((j) => [`x${j}`, [1, 2, 3]]));
  await refuses(() => fit(wide, "x0 ~ .^9"), "too-large", /2,000 columns/);
});
