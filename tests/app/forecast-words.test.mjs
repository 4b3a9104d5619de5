import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./source.mjs";

const { brokenAtHoles } = await importSource("forecast/charts.ts");
const { timeName } = await importSource("forecast/series/words.ts");

test("a line is broken at a hole, but not at a weekend", () => {
  const days = Float64Array.from({ length: 200 }, (_, day) => day).filter(
    (day) => day % 7 < 5 && (day < 80 || day >= 140),
  );
  const { x, y } = brokenAtHoles(days, days);
  assert.deepEqual([...x.filter((_, at) => Number.isNaN(y[at]))], [110]);
  assert.deepEqual(
    y.filter((value) => !Number.isNaN(value)),
    days,
  );
});

test("a time is named as the period that it stands for", () => {
  for (const [step, date, name] of [
    ["quarter", "2024-10-01", "Q4 2024"],
    ["quarter", "2024-06-30", "Q2 2024"],
    ["quarter", "2024-02-01", "February 2024"],
    ["year", "2024-01-01", "2024"],
    ["day", "2024-01-01", "2024-01-01"],
  ]) {
    assert.equal(timeName({ timeType: "date", step }, Date.parse(date)), name);
  }
});
