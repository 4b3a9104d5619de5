import assert from "node:assert/strict";
import { test } from "node:test";
import { forecast, forecastSteps, readTable } from "credence";
import fc from "fast-check";
import { randomSource } from "../support/examples.mjs";
import { COLUMNS, DAY, HOUR, seriesAt, times, wave } from "./series.mjs";

const utc = (...parts) => new Date(Date.UTC(...parts));
const from2024 = (offset) => new Date(Date.UTC(2024, 0, 1) + offset);
const isWeekday = (date) => date.getUTCDay() % 6 !== 0;
const lastWeekday = (i) => times(3, (back) => utc(2020, i + 1, -back)).find(isWeekday);
const monthText = (i) => utc(2020, i).toISOString().slice(0, 7);
const thirdFriday = (i) => times(7, (day) => utc(2020, i, 15 + day)).find((date) => date.getUTCDay() === 5);
const payday = (i) => (i % 2 ? utc(2020, (i >> 1) + 1, 0) : utc(2020, i >> 1, 15));
const days = (count) => times(count, (i) => from2024(i * DAY));
const hours = (count) => times(count, (i) => from2024(i * HOUR));
const isOpen = (date) => date.getUTCHours() >= 9 && date.getUTCHours() < [0, 18, 18, 18, 18, 18, 13][date.getUTCDay()];

const calendars = [
  ["months", times(36, (i) => utc(2020, i)), "month", ["year"], ["2023-01-01", "2023-02-01"]],
  ["mid-months", times(36, (i) => utc(2020, i, 15)), "month", ["year"], ["2023-01-15", "2023-02-15"]],
  ["month ends", times(38, (i) => utc(2020, i + 1, 0)), "month", ["year"], ["2023-03-31", "2023-04-30"]],
  ["the 28th", times(38, (i) => utc(2020, i, 28)), "month", ["year"], ["2023-03-28", "2023-04-28"]],
  ["last weekdays", times(37, lastWeekday), "month", ["year"], ["2023-02-28", "2023-03-31", "2023-04-28"]],
  ["quarter ends", times(22, (i) => utc(2020, 3 * i + 3, 0)), "quarter", ["year"], ["2025-09-30", "2025-12-31"]],
  ["years", times(20, (i) => utc(1950 + i, 0)), "year", [], ["1970-01-01", "1971-01-01"]],
  ["weeks", times(105, (i) => from2024(7 * i * DAY)), "week", ["year"], ["2026-01-05", "2026-01-12"]],
  ["four weeks", times(14, (i) => from2024(28 * i * DAY)), "4 weeks", [], ["2025-01-27", "2025-02-24"]],
  ["days", times(59, (i) => from2024(i * DAY)), "day", ["week"], ["2024-02-29", "2024-03-01"]],
  [
    "weekdays",
    times(39, (i) => from2024(i * DAY)).filter(isWeekday),
    "weekday",
    ["week"],
    ["2024-02-09", "2024-02-12"],
  ],
  ["hours", times(264, (i) => from2024(i * HOUR)), "hour", ["day", "week"], ["2024-01-12", "2024-01-12T01:00Z"]],
  [
    "quarter hours",
    times(24, (i) => from2024((i * HOUR) / 4)),
    "15 minutes",
    [],
    ["2024-01-01T06:00Z", "2024-01-01T06:15Z"],
  ],
  ["third Fridays", times(30, thirdFriday), "month", ["year"], ["2022-07-15", "2022-08-19"]],
  [
    "paydays",
    times(48, payday),
    "open day",
    ["month", "year"],
    ["2022-01-15", "2022-01-31", "2022-02-15", "2022-02-28"],
  ],
  ["fortnights", times(12, (i) => from2024(14 * i * DAY)), "2 weeks", [], ["2024-06-17", "2024-07-01", "2024-07-15"]],
  ["every third day", times(40, (i) => from2024(3 * i * DAY)), "3 days", ["week"], ["2024-04-30", "2024-05-03"]],
  [
    "Mondays with a moved last one",
    times(30, (i) => from2024((7 * i + (i === 29)) * DAY)),
    "week",
    [],
    ["2024-07-29", "2024-08-05"],
  ],
  [
    "Tuesdays and Thursdays with a break and an extra Saturday",
    days(140).filter((day, i) => ([2, 4].includes(day.getUTCDay()) && (i < 50 || i > 70)) || i === 138),
    "open day",
    ["week"],
    ["2024-05-21", "2024-05-23", "2024-05-28"],
  ],
  [
    "opening hours with a short Saturday",
    hours(34 * 24).filter(isOpen),
    "open hour",
    ["week"],
    ["2024-02-05T09:00Z", "2024-02-05T10:00Z"],
  ],
  [
    "opening hours up to a Saturday's noon",
    hours(33 * 24 + 12).filter(isOpen),
    "open hour",
    ["week"],
    ["2024-02-03T12:00Z", "2024-02-05T09:00Z"],
  ],
  ["ISO text", times(36, monthText), "month", ["year"], ["2023-01-01", "2023-02-01"]],
  [
    "quarters as text",
    times(12, (i) => `${2020 + (i >> 2)} Q${1 + (i % 4)}`),
    "quarter",
    ["year"],
    ["2023-01-01", "2023-04-01"],
  ],
  [
    "packed months",
    times(36, (i) => Number(monthText(i).replace("-", ""))),
    "month",
    ["year"],
    ["2023-01-01", "2023-02-01"],
  ],
];

for (const [name, t, step, seasons, next] of calendars) {
  test(`a series of ${name} goes on by the calendar`, async () => {
    const got = await forecast(seriesAt(t), { ...COLUMNS, horizon: next.length });
    assert.deepEqual([got.step, got.timeType], [step, "date"]);
    assert.deepEqual(
      got.seasons.map((season) => season.name),
      seasons,
    );
    assert.deepEqual([...got.time], next.map(Date.parse));
  });
}

test("any days of the week are learnt, whatever is missing at random, and dates stay dates", async () => {
  const weekdays = fc.uniqueArray(fc.integer({ min: 0, max: 6 }), { minLength: 1 });
  const property = fc.asyncProperty(weekdays, fc.nat(), async (open, seed) => {
    const { uniform } = randomSource(seed);
    const all = days(160).filter((day) => open.includes(day.getUTCDay()));
    const t = all.slice(0, -7).filter((_, i) => uniform() > 0.1 || i === all.length - 8);
    const { time } = await forecastSteps(seriesAt(t), { ...COLUMNS, horizon: 7 });
    assert.deepEqual([...time], all.slice(-7).map(Number));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
  const { uniform } = randomSource(4);
  const { time } = await forecastSteps(seriesAt(days(400).filter(() => uniform() < 0.25)), { ...COLUMNS, horizon: 9 });
  assert.ok(time.every((at) => at % DAY === 0));
});

test("stamps with an offset keep their local time, across a change of the clocks", async () => {
  const isSummer = (date) => date >= utc(2024, 2, 31);
  const forms = [
    (day, summer) => `${day}T00:00:00+0${1 + summer}:00`,
    (day, summer) => `${day}T00:00${summer ? "+01:00" : "Z"}`,
    (day, summer) => `${day} 00:00:00 -0${8 - summer}00`,
    (day, summer) => `${day} 12:00 am ${summer ? "CEST" : "CET"}`,
  ];
  const open = days(124).filter(isWeekday).reverse();
  for (const form of forms) {
    const { t, y } = seriesAt(open.map((date) => form(date.toISOString().slice(0, 10), isSummer(date))));
    const file = await readTable(Buffer.from(["t,y", ...t.map((stamp, row) => `${stamp},${y[row]}`)].join("\n")));
    for (const data of [file, { t, y }]) {
      const got = await forecast(data, { ...COLUMNS, horizon: 1 });
      assert.deepEqual([got.step, got.time[0]], ["weekday", Date.UTC(2024, 4, 6)], t[0]);
      assert.deepEqual([...got.components.time], open.map(Number).reverse());
    }
  }
  const travelling = ["t", ...times(20, (i) => `2024-01-${10 + i}T12:00+0${i % 3}:00`)].join("\n");
  assert.equal((await readTable(Buffer.from(travelling))).columns[0].clockChanges, undefined);
});

test("a mistyped year is left out and named", async () => {
  const months = times(48, (i) => utc(2015, i));
  for (const [typed, named] of [
    [utc(2051, 5), /2051-06-01, lies far .* 2015-01-01 to 2018-12-01/],
    [utc(1015, 5), /1015-06-01/],
  ]) {
    const got = await forecast(seriesAt(months.with(5, typed), 12), { ...COLUMNS, horizon: 1 });
    assert.equal(got.time[0], Date.UTC(2019, 0));
    assert.match(got.notes.find(({ code }) => code === "stray-time").message, named);
  }
  const doubling = await forecast(seriesAt(times(12, (i) => 2 ** i)), { ...COLUMNS, horizon: 1 });
  assert.equal(doubling.components.time.length, 12);
});

function assertFollows(got, count, period) {
  got.mean.forEach((mean, step) => {
    assert.ok(Math.abs(mean - 10 - wave(count + step, period)) < 0.2, `step ${step + 1} is ${mean}`);
  });
}

test("decimal years have a yearly season, however they were rounded", async () => {
  for (const [digits, period] of [[2], [4], [3, 12], [3, 1]]) {
    const t = times(96, (i) => Number((1990 + (i + 0.5) / 12).toFixed(digits)));
    const got = await forecast(seriesAt(t, 12), { ...COLUMNS, horizon: 12, period });
    assert.deepEqual([got.step, got.seasons[0].period], ["month", 12]);
    assert.ok(Math.abs(got.time[11] - t[95] - 1) < 1e-9);
    assertFollows(got, 96, 12);
  }
});

test("a period is in the units of a column of numbers, and in steps for dates", async () => {
  const halves = await forecast(
    seriesAt(
      times(80, (i) => i / 2),
      10,
    ),
    { ...COLUMNS, horizon: 10, period: 5 },
  );
  assert.deepEqual([halves.time[0], halves.seasons], [40, [{ name: "given", period: 10 }]]);
  assertFollows(halves, 80, 10);
  const daily = seriesAt(days(80), 10);
  assertFollows(await forecast(daily, { ...COLUMNS, horizon: 10, period: 10 }), 80, 10);
  assert.deepEqual((await forecast(daily, { ...COLUMNS, horizon: 1, period: "none" })).seasons, []);
});

test("holes keep the season in phase, whether rows are absent or empty", async () => {
  const { t, y } = seriesAt(
    times(120, (i) => utc(2010, i)),
    12,
  );
  const kept = (_, i) => i % 5 !== 1 && i % 7 !== 2 && (i < 40 || i > 56);
  const options = { ...COLUMNS, horizon: 12 };
  const absent = await forecast({ t: t.filter(kept), y: y.filter(kept) }, options);
  const empty = await forecast({ t, y: y.map((value, i) => (kept(value, i) ? value : null)) }, options);
  assertFollows(absent, 120, 12);
  assert.deepEqual(empty.mean, absent.mean);
  assert.deepEqual(
    empty.notes.map((note) => note.code),
    ["rows-dropped"],
  );
});

test("uneven and repeated times are readings of one curve", async () => {
  const t = times(150, (i) => (i >> 1) + 0.45 * Math.sin(7 * (i >> 1)));
  const y = seriesAt(t).y.map((value, i) => value + wave(t[i], 8));
  const got = await forecast({ t, y }, { ...COLUMNS, horizon: 8, period: 8 });
  got.time.forEach((time, step) => {
    assert.ok(time > t[149] && Math.abs(got.mean[step] - 10 - wave(time, 8)) < 0.15);
  });
  assert.match(got.notes.find((note) => note.code === "repeated-times").message, /^75 rows/);
});

test("says when it assumes no season", async () => {
  const codes = async (t) => (await forecast(seriesAt(t), { ...COLUMNS, horizon: 1 })).notes.map((note) => note.code);
  assert.deepEqual(await codes(times(30, (i) => i)), ["no-period"]);
  assert.deepEqual(await codes(times(14, (i) => utc(2020, i))), ["season-too-long"]);
  assert.deepEqual(await codes(times(30, (i) => 1990 + i)), []);
});
