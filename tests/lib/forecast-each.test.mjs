import assert from "node:assert/strict";
import { test } from "node:test";
import { addUp, forecast, forecastEach, forecastTotal } from "credence";
import { codesOf, mean, near, randomSource, range, refuses, sum } from "../support/examples.mjs";
import { COLUMNS, DAY, HOUR } from "./series.mjs";

const month = (i) => new Date(Date.UTC(2018, i));
const OPTIONS = { ...COLUMNS, by: "shop", horizon: 3 };

/** Each shop has its own noise, and they all share a random walk with steps of sd `common`. */
function shops(seed, names, months, common = 0) {
  const { normal } = randomSource(seed);
  let shared = 0;
  return range(months).flatMap((i) => {
    shared += common * normal();
    return names.map((shop, at) => ({ t: month(i), shop, y: 100 * (at + 1) + shared + normal() }));
  });
}

test("each series gets the forecast that it would alone, in sorted order, on any number of workers", async () => {
  const rows = shops(1, range(70).toReversed(), 12);
  const each = await forecastEach(rows, { ...OPTIONS, workers: 2 });
  assert.deepEqual(
    each.map(({ name }) => name),
    range(70).map(String),
  );
  for (const { name, rows: own, ...got } of [each[0], each[69]]) {
    const series = rows.filter(({ shop }) => String(shop) === name);
    assert.deepEqual(
      own.map((row) => rows[row]),
      series,
    );
    assert.deepEqual(got, await forecast(series, { ...COLUMNS, horizon: 3, workers: 1 }));
  }
});

test("each series has its own future, or all share one", async () => {
  const rows = shops(2, ["b", "a"], 40).map((row, i) => ({
    ...row,
    promo: Number(i % 7 === 0),
    y: row.y + 20 * (i % 7 === 0),
  }));
  const options = { ...OPTIONS, horizon: 1, predictors: "promo" };
  const later = [
    { t: month(40), shop: "a", promo: 1 },
    { t: month(40), shop: "b", promo: 0 },
  ];
  for (const [data, future, expected] of [
    [rows, later, [220, 100]],
    [[...rows, ...later], undefined, [220, 100]],
    [rows, { promo: [1] }, [220, 120]],
  ]) {
    const each = await forecastEach(data, { ...options, future });
    for (const at of [0, 1]) near(each[at].mean[0], expected[at], 2);
  }
  await refuses(forecastEach(rows, { ...options, future: later.slice(0, 1) }), "missing-future", /shop "b"/);
});

test("a series that cannot be forecast is left out and named", async () => {
  const rows = [...shops(3, ["old"], 30), ...shops(3, ["new"], 3)];
  const [only, ...others] = await forecastEach(rows, OPTIONS);
  assert.deepEqual([only.name, others, codesOf(only)], ["old", [], ["series-left-out"]]);
  assert.match(only.notes[0].message, /shop "new".*too short/);
  await refuses(forecastEach(rows.slice(30), OPTIONS), "too-short", /shop "new"/);
  await refuses(forecastEach(rows, { ...OPTIONS, by: "t" }), "invalid-option", /their time/);
  await refuses(forecastEach(rows, { ...OPTIONS, by: "store" }), "unknown-column", /"store"/);
  await refuses(forecastEach(shops(1, range(2001), 1), OPTIONS), "too-large", /2,001 series/);
});

test("the total's band holds, whether the series move together or not", async () => {
  for (const common of [0, 0.3, 2]) {
    const inside = [];
    for (const seed of range(40)) {
      const rows = shops(seed, range(8), 66, common);
      const each = await forecastEach(rows.slice(0, 8 * 60), { ...OPTIONS, horizon: 6, level: 0.8, period: "none" });
      const total = await forecastTotal(each);
      near(total.mean[5], sum(each.map((one) => one.mean[5])));
      for (const step of range(6)) {
        const truth = sum(rows.slice(8 * (60 + step), 8 * (61 + step)).map(({ y }) => y));
        inside.push(Number(total.lower[step] <= truth && truth <= total.upper[step]));
      }
    }
    near(mean(inside), 0.8, 0.11);
  }
});

test("a total covers the times that the series share, and names one that has ended", async () => {
  const rows = [...shops(4, ["a"], 30), ...shops(5, ["b"], 29), ...shops(6, ["c"], 12)];
  const total = await forecastTotal(await forecastEach(rows, OPTIONS));
  assert.deepEqual([total.names, [...total.time]], [["a", "b"], [month(30), month(31)].map(Number)]);
  assert.match(total.notes[0].message, /leaves out "c"/);
  assert.deepEqual([total.past.time.length, total.past.observed[0]], [29, rows[0].y + rows[30].y]);
  await refuses(forecastTotal([]), "invalid-data");
});

const cellsOf = ({ columns }) => Object.fromEntries(columns.map(({ name, values }) => [name, [...values]]));

test("rows are added up by calendar period, without the periods that are cut short", () => {
  const days = range(100).map((i) => ({ t: new Date(Date.UTC(2024, 0, 10 + i)), y: 2, price: i }));
  const monthly = addUp(days, { ...COLUMNS, per: "month" });
  assert.deepEqual(cellsOf(monthly), { t: [Date.UTC(2024, 1), Date.UTC(2024, 2)], y: [58, 62], price: [36, 66] });
  assert.match(monthly.notes[0].message, /month from 2024-01-01 and 2024-04-01/);
  const weekly = cellsOf(addUp(days, { ...COLUMNS, per: "week" }));
  assert.deepEqual([weekly.t[0], weekly.y], [Date.UTC(2024, 0, 15), range(13).map(() => 14)]);
});

test("a day without sales is zero, unless the shop never opens on that day of the week", () => {
  const sold = range(14).filter((day) => day % 7 !== 6 && day !== 2);
  const rows = sold.flatMap((day) =>
    [9, 17].map((hour) => ({ t: new Date(Date.UTC(2024, 0, 1) + day * DAY + hour * HOUR), y: 1.5, shop: "a" })),
  );
  const daily = addUp(rows, { ...COLUMNS, per: "day", by: "shop" });
  assert.deepEqual(cellsOf(daily).y, [3, 3, 0, 3, 3, 3, 3, 3, 3, 3, 3, 3]);
  assert.deepEqual([codesOf(daily), new Set(cellsOf(daily).shop)], [["empty-periods"], new Set([0])]);
});
