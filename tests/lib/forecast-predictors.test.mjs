import assert from "node:assert/strict";
import { test } from "node:test";
import { backtest, forecast, forecastSteps, holidayPlaces } from "credence";
import { codesOf, mean, near, randomSource, range, refuses } from "../support/examples.mjs";
import { COLUMNS, DAY } from "./series.mjs";

const dayAt = (i) => new Date(Date.UTC(2022, 0, 1) + i * DAY);
const iso = (date) => date.toISOString().slice(0, 10);

function shop(seed, count) {
  const { uniform, normal } = randomSource(seed);
  return range(count).map((i) => {
    const [promo, price, sky] = [Number(uniform() < 0.2), 4 + 2 * uniform(), uniform() < 0.3 ? "rain" : "dry"];
    const expected = 200 + i / 10 + 30 * promo - 12 * price - 8 * (sky === "rain");
    return { t: dayAt(i), promo, price, sky, expected, y: expected + 2 * normal() };
  });
}

const all = shop(1, 207);
const [past, later] = [all.slice(0, 200), all.slice(200)];
const OPTIONS = { ...COLUMNS, horizon: 7, predictors: "promo + price + sky" };

test("effects are found in the value's units, and applied to the future", async () => {
  const got = await forecast(past, { ...OPTIONS, future: later });
  assert.deepEqual(
    got.effects.map(({ name }) => name.replace(/\W/g, "")),
    ["promo", "price", "skyrain"],
  );
  for (const [at, truth] of [30, -12, -8].entries()) {
    const effect = got.effects[at];
    near(effect.mean, truth, 1.5);
    near(effect.upper - effect.lower, 3.92 * effect.sd, 0.2 * effect.sd);
    near(effect.probabilityPositive, Number(truth > 0), 1e-6);
  }
  for (const step of range(7)) near(got.mean[step], later[step].expected, 2);
  const { observed, trend, season, predictors, remainder } = got.components;
  for (const i of range(200)) near(trend[i] + season[i] + predictors[i] + remainder[i], observed[i], 1e-9);
  assert.ok(Math.max(...remainder) < 8);
});

test("the future may come by time, by step or from blank rows, and the predictors' units do not matter", async () => {
  const byTime = await forecast(past, { ...OPTIONS, future: all.toReversed() });
  const byStep = await forecast(past, { ...OPTIONS, future: later.map(({ t, ...rest }) => rest) });
  const table = [...past, ...later.map((row) => ({ ...row, y: null }))];
  const blank = await forecast(table, OPTIONS);
  assert.deepEqual([byStep.mean, blank.mean, blank.notes], [byTime.mean, byTime.mean, []]);
  const cents = await forecast(table, { ...OPTIONS, predictors: "promo + I(100 * price + 7) + sky" });
  near(cents.mean[6], blank.mean[6], 1e-4);
  near(100 * cents.effects[1].mean, blank.effects[1].mean, 1e-3);
  const { rows, lastRow } = await forecastSteps(table, { ...OPTIONS, horizon: 8 });
  assert.deepEqual([rows, lastRow], [[200, 201, 202, 203, 204, 205, 206, -1], 199]);
});

test("an effect's interval holds where the predictor and the errors both wander", async () => {
  const held = [];
  for (const seed of range(100)) {
    const { normal } = randomSource(seed);
    let [x, error] = [0, 0];
    const rows = range(80).map((t) => {
      x += normal();
      error += normal();
      return { t, x, y: 0.5 * x + error - 100 };
    });
    const [effect] = (await forecast(rows, { ...COLUMNS, horizon: 1, predictors: "x", future: { x: [0] } })).effects;
    held.push(Number(effect.lower < 0.5 && effect.upper > 0.5));
  }
  assert.ok(mean(held) >= 0.88, `${mean(held)}`);
});

test("a backtest is told the predictors, and is the forecast that its past alone gives", async () => {
  const { origins } = await backtest(all, { ...OPTIONS, origins: [200] });
  assert.deepEqual(origins[0].mean, (await forecast(past, { ...OPTIONS, future: later })).mean);
});

test("public holidays and events are learnt, moving ones included", async () => {
  const { normal } = randomSource(2);
  const fixed = ["01-01", "05-01", "10-03", "12-25", "12-26"];
  // Good Friday, Easter Monday, Ascension and Whit Monday.
  const moving = ["2022-04-17", "2023-04-09", "2024-03-31"].flatMap((easter) =>
    [-2, 1, 39, 50].map((after) => iso(new Date(Date.parse(easter) + after * DAY))),
  );
  const fair = ["2022-06-11", "2023-06-17", "2024-03-27"];
  const expected = (day) => 100 - 40 * (fixed.includes(day.slice(5)) || moving.includes(day)) + 25 * fair.includes(day);
  const rows = range(815).map((i) => ({ t: dayAt(i), y: expected(iso(dayAt(i))) + 2 * normal() }));
  const got = await forecast(rows, { ...COLUMNS, horizon: 8, holidays: "DE", events: { fair } });
  assert.equal(iso(new Date(got.time[0])), "2024-03-26");
  for (const step of range(8)) near(got.mean[step], expected(iso(new Date(got.time[step]))), 4);
  const effectOf = (name) => got.effects.find((effect) => effect.name === name).mean;
  for (const [name, truth] of Object.entries({ fair: 25, "Good Friday": -40, "Any public holiday": -40 }))
    near(effectOf(name), truth, 4);
  assert.ok((await holidayPlaces("DE")).some(({ code }) => code === "DE-BY"));
});

test("Easter moves between the months of a monthly series", async () => {
  const { normal } = randomSource(3);
  const inMarch = [2005, 2008, 2013, 2016, 2024];
  const rows = range(21 * 12).map((i) => {
    const t = new Date(Date.UTC(2003, i));
    return { t, y: 100 + 20 * (i % 12 === (inMarch.includes(t.getUTCFullYear()) ? 2 : 3)) + normal() };
  });
  const got = await forecast(rows, { ...COLUMNS, horizon: 4, holidays: "NO" });
  assert.ok(got.mean[2] > got.mean[3] + 5 && !got.effects.some(({ name }) => /Christmas/.test(name)));
});

test("a predictor that never changed is left out, with a note", async () => {
  const got = await forecast(
    past.map((row) => ({ ...row, law: 0 })),
    { ...COLUMNS, horizon: 1, predictors: "law", future: { law: [1] }, events: { fair: ["2030-01-01"] } },
  );
  assert.deepEqual([got.effects, codesOf(got)], [[], ["constant-predictor"]]);
  assert.match(got.notes[0].message, /"law" and "fair"/);
});

test("predictors and events that cannot be used are refused by name", async () => {
  const numbered = past.map((row, t) => ({ ...row, t }));
  for (const [data, options, code, message] of [
    [past, {}, "missing-future", /promo, price and .* step 1, 2022-07-20/],
    [past, { future: later.slice(0, 3) }, "missing-future", /step 4, 2022-07-23/],
    [past, { future: later.map((row) => ({ ...row, sky: "snow" })) }, "missing-future", /snow|sky/],
    [past, { future: [...later, { ...later[0], price: 9 }] }, "invalid-data", /two different .* 2022-07-20/],
    [past, { future: { promo: [1] } }, "unknown-column", /price/],
    [past, { predictors: "prize" }, "unknown-column", /prize/],
    [past, { predictors: "offset(price)" }, "invalid-option", /offset/],
    [past, { predictors: undefined, future: later }, "invalid-option", /no predictors/],
    [past, { holidays: "Narnia", future: later }, "invalid-option", /Narnia/],
    [past, { events: { fair: ["soon"] } }, "invalid-data", /"fair".*"soon"/],
    [numbered, { holidays: "DE" }, "invalid-data", /"t" must hold dates/],
  ]) {
    await refuses(forecast(data, { ...OPTIONS, ...options }), code, message);
  }
});

test("a future value far outside the past says so, given apart or in the table", async () => {
  const slipped = later.map((row) => ({ ...row, price: 100 * row.price }));
  const unknown = slipped.map((row) => ({ ...row, y: null }));
  assert.ok(codesOf(await forecast(past, { ...OPTIONS, future: slipped })).includes("extrapolation"));
  assert.ok(codesOf(await forecast([...past, ...unknown], OPTIONS)).includes("extrapolation"));
  assert.ok(!codesOf(await forecast(past, { ...OPTIONS, future: later })).includes("extrapolation"));
});
