import assert from "node:assert/strict";
import { backtest, forecast } from "credence";
import { bundled, DAY, seriesAt, times } from "../lib/series.mjs";
import { browserTest } from "../support/browser.mjs";
import { assertAccessible, numberIn, rowsOf, settled, textOf } from "./support/page.mjs";
import { answer, choose, downloadedColumns, openData, saved, step, visit } from "./workbench.mjs";

const backtested = (page) => page.getByRole("table", { name: "Backtest scores" }).waitFor();

browserTest("the air passengers example is forecast, backtested and exported", async ({ page, url }) => {
  const air = await bundled("air_passengers");
  const options = { time: "month", value: "passengers", horizon: 24 };
  await visit(page, url);
  await page.getByRole("button", { name: "How many people will fly next year?" }).click();
  await answer(page, /December 1962, 24 months ahead/);
  await backtested(page);

  const expected = await forecast(air, options);
  const exported = await downloadedColumns(page, "Download the forecast");
  assert.deepEqual(
    [exported.month, exported.mean, exported.upper_95],
    [[...expected.time], [...expected.mean], [...expected.upper]],
  );
  assert.deepEqual((await downloadedColumns(page, "Download the components")).season, [...expected.components.season]);

  const { model, naive } = await backtest(air, options);
  const shown = (await rowsOf(page, "Backtest scores")).map((row) => numberIn(row[1]));
  assert.deepEqual(
    shown,
    [model, naive].map(({ crps }) => Number(crps.toPrecision(3))),
  );
  assert.match(await textOf(page), /less error than the naive forecast.*a yearly season/);
  await assertAccessible(page);
});

const { t, y } = seriesAt(
  times(140, (i) => new Date(Date.UTC(2024, 0, 1) + i * DAY)),
  7,
);
const SHOP = [
  "shop,day,<b>sales</b>,staff",
  ...t.map((day, i) => `A,${day.toISOString().slice(0, 10)},${i === 9 ? "" : y[i]},4`).reverse(),
].join("\n");

browserTest(
  "a user's series follows the controls, and keeps them",
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  async ({ page, url }) => {
    await openData(page, url, "shop.csv", SHOP);
    await step(page, "Forecast");
    await answer(page, /24 days ahead, expect <b>sales<\/b>/);
    await backtested(page);
    assert.match(await textOf(page), /1 row has no "day".*last season of 7 days.*a weekly season/);
    await assertAccessible(page);

    await choose(page, "Value", "staff");
    assert.match(await page.getByRole("alert").innerText(), /"staff" is constant at 4/);
    assert.equal(await page.locator("canvas").count(), 0);
    await choose(page, "Value", "<b>sales</b>");

    await choose(page, "Season", "Of a given length");
    await page.getByRole("spinbutton", { name: "Period, in steps" }).fill("14");
    await page.getByRole("spinbutton", { name: "Steps ahead" }).fill("1");
    await choose(page, "Band", "80%");
    await answer(page, /2024-05-20, 1 day ahead.*80% band/);
    await settled(page);
    await saved(page);

    await page.reload();
    await answer(page, /1 day ahead.*80% band/);
    await backtested(page);
    assert.match(await textOf(page), /a season of 14 days/);
  },
);

browserTest("a table with no obvious time asks for one", async ({ page, url }) => {
  await openData(page, url, "runs.csv", ["run,yield", ...times(12, (i) => `${i + 1},${y[i]}`)].join("\n"));
  await step(page, "Forecast");
  await answer(page, /Choose the column that says when/);
  await choose(page, "Time", "run");
  await answer(page, /For 14, 2 steps ahead, expect yield/);
});
