import assert from "node:assert/strict";
import { times } from "../lib/series.mjs";
import { browserTest } from "../support/browser.mjs";
import { answer, openData, openModel, step } from "./workbench.mjs";

const reading = (at, period) =>
  (50 + at / 9 + 5 * Math.sin((2 * Math.PI * at) / period) + Math.sin(at * at)).toFixed(2);
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const file = (header, count, rowOf) => [header, ...times(count, rowOf)].join("\n");
const monthly = (month) =>
  file("n,Yr,Month,level", 48, (at) => [at + 1, 2020 + Math.floor(at / 12), month(at % 12), reading(at, 12)]);

const FILES = {
  "a year and a month's number": [monthly((month) => month + 1), /August 2024, 8 months ahead, expect level/],
  "a year and a month's name": [monthly((month) => MONTHS[month]), /August 2024, 8 months ahead, expect level/],
  "a year and a quarter": [
    file("year,quarter,level", 24, (at) => [2018 + Math.floor(at / 4), `Q${1 + (at % 4)}`, reading(at, 4)]),
    /Q4 2024, 4 quarters ahead, expect level/,
  ],
  "a date and a clock": [
    file("Date,Time,level", 72, (at) => [`2024-03-0${1 + Math.floor(at / 24)}`, `${at % 24}.00.00`, reading(at, 24)]),
    /2024-03-04 11:00, 12 hours ahead, expect level/,
  ],
};

for (const [name, [content, expected]] of Object.entries(FILES)) {
  browserTest(`${name} are joined into one time`, async ({ page, url }) => {
    await openData(page, url, "series.csv", content);
    await step(page, "Forecast");
    assert.match((await answer(page, /For .* ahead.*/))[0], expected);
    await page.getByRole("heading", { name: "Would it have worked?" }).waitFor();
  });
}

browserTest("a forecast joins a model's report when asked to", async ({ page, url }) => {
  await openModel(
    page,
    url,
    "series.csv",
    monthly((month) => month + 1),
    "level ~ n",
  );
  await step(page, "Forecast");
  const box = page.getByLabel("Put this forecast in the report");
  assert.equal(await box.isChecked(), false);
  await box.check();
  await step(page, "Report");
  await page.getByText("To forecast level 8 months ahead").waitFor();
});
