import assert from "node:assert/strict";
import { addUp, forecastEach, forecastTotal, readTable } from "credence";
import { browserTest } from "../support/browser.mjs";
import { randomSource, range } from "../support/examples.mjs";
import { assertAccessible, settled, textOf } from "./support/page.mjs";
import { answer, button, choose, downloaded, downloadedColumns, openData, step, tableRows } from "./workbench.mjs";

const { normal } = randomSource(1);
const dayAt = (i) => new Date(Date.UTC(2024, 0, 1 + i)).toISOString().slice(0, 10);
const SHOPS = [
  "day,shop,sales",
  ...range(200).flatMap((i) =>
    ["South", "North", "<i>East</i>"].map((shop, at) => [
      dayAt(i),
      shop,
      (50 * (at + 1) + i / 10 + 3 * normal()).toFixed(1),
    ]),
  ),
].join("\n");

browserTest("many series get an overview, a total, a closer look and one export", async ({ page, url }) => {
  await openData(page, url, "shops.csv", SHOPS);
  await step(page, "Forecast");
  await button(page, "Forecast each shop").click();
  await answer(page, /12 days ahead, expect sales, in total over 3 series/);
  await choose(page, "Add rows up", "By week");
  await answer(page, /13 weeks ahead, expect sales per week, in total/);
  assert.match(await textOf(page), /only part of the week from 2024-07-15/);
  assert.deepEqual(
    (await tableRows(page, "The last step of 3 forecasts")).map(([name]) => name),
    ["<i>East</i>", "North", "South"],
  );

  const columns = { time: "day", value: "sales", by: "shop" };
  const weekly = addUp(await readTable(Buffer.from(SHOPS)), { ...columns, per: "week" });
  const each = await forecastEach(weekly, { ...columns, horizon: 13 });
  const all = [...each, await forecastTotal(each)];
  const exported = await downloadedColumns(page, "Download all the forecasts");
  assert.deepEqual([...new Set(exported.shop)], ["<i>East</i>", "North", "South", "Total"]);
  assert.deepEqual(
    exported.upper_95,
    all.flatMap(({ upper }) => [...upper]),
  );

  await choose(page, "shop", "North");
  await page.getByRole("table", { name: "Backtest scores" }).waitFor();
  await settled(page);
  await assertAccessible(page);
  await step(page, "Report");
  await page.getByRole("table", { name: "The total, step by step" }).waitFor();
  await page.locator("pre", { hasText: "await forecastEach(addUp(table" }).waitFor();
});

browserTest("an hourly export writes midnight like any other hour", async ({ page, url }) => {
  const rows = range(70).map((i) => [new Date(Date.UTC(2024, 0, 1, i)).toISOString(), (9 + normal()).toFixed(2)]);
  await openData(page, url, "hours.csv", ["time,load", ...rows].join("\n"));
  await step(page, "Forecast");
  await answer(page, /12 hours ahead/);
  assert.match(String(await downloaded(page, "Download the forecast")), /"2024-01-03 23:00".*\s+"2024-01-04 00:00"/);
});
