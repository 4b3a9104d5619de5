import assert from "node:assert/strict";
import { forecast, readTable } from "credence";
import { browserTest } from "../support/browser.mjs";
import { randomSource, range } from "../support/examples.mjs";
import { assertAccessible, numberIn, settled } from "./support/page.mjs";
import {
  answer,
  button,
  choose,
  downloadedColumns,
  giveFile,
  openData,
  openModel,
  saved,
  step,
  tableRows,
} from "./workbench.mjs";

const { uniform, normal } = randomSource(1);
const dayAt = (i) => new Date(Date.UTC(2024, 0, 1 + i)).toISOString().slice(0, 10);
const SHOP = [
  "day,sales,on offer,sky",
  ...range(127).map((i) => {
    const [offer, sky] = [Number(i === 122 || (i < 119 && uniform() < 0.2)), uniform() < 0.3 ? "rain" : "dry"];
    const sales = 100 + 40 * offer - 10 * (sky === "rain") + 2 * normal();
    return [dayAt(i), i < 120 ? sales.toFixed(1) : "", offer, sky];
  }),
].join("\n");

async function openPredictors(page, url) {
  await openData(page, url, "shop.csv", SHOP);
  await step(page, "Forecast");
  await answer(page, /expect sales/);
  await page.getByText("Predictors, holidays and events").click();
}

browserTest("predictors have effects, and their future can be typed, loaded and compared", async ({ page, url }) => {
  await openPredictors(page, url);
  await choose(page, "Add a predictor", "on offer");
  await answer(page, /7 days ahead.*if on offer is 0 then/);
  await choose(page, "Add a predictor", "sky");
  await answer(page, /if on offer is 0 and sky is/);

  const options = { time: "day", value: "sales", horizon: 7, predictors: "`on offer` + sky" };
  const expected = await forecast(await readTable(Buffer.from(SHOP)), options);
  assert.deepEqual((await downloadedColumns(page, "Download the forecast")).mean, [...expected.mean]);
  const effects = await tableRows(page, "Effects on sales");
  assert.deepEqual(
    effects.map((row) => numberIn(row[1].replace("−", "-"))),
    expected.effects.map(({ mean }) => Number(mean.toFixed(1))),
  );

  await button(page, "Add a scenario").click();
  await page.getByRole("spinbutton", { name: "on offer, Every step" }).fill("1");
  await giveFile(page, "plan.csv", `day,on offer\n${dayAt(126)},1\n${dayAt(122)},0\n${dayAt(120)},1`);
  await page.getByRole("rowheader", { name: "Scenario 3" }).waitFor();
  await settled(page);
  const { scenario, mean } = await downloadedColumns(page, "Download the forecast");
  const offers = (number) => mean.filter((_, row) => scenario[row] === number).map((value) => Number(value > 115));
  assert.deepEqual([1, 2, 3].map(offers), [
    [0, 0, 1, 0, 0, 0, 0],
    [1, 1, 1, 1, 1, 1, 1],
    [1, 0, 0, 0, 0, 0, 1],
  ]);
  await assertAccessible(page);

  await saved(page);
  await page.reload();
  assert.equal((await tableRows(page, "The scenarios")).length, 3);
  await step(page, "Report");
  await page.getByRole("table", { name: "Effects on sales" }).waitFor();
  await page.locator("pre", { hasText: '"future":{"on offer":[1,1,1,1,1,1,1]' }).waitFor();
});

browserTest("a country's holidays and the reader's own events get effects", async ({ page, url }) => {
  await openPredictors(page, url);
  await page.getByLabel("Public holidays").check();
  await choose(page, "Country", "Germany");
  await page.getByRole("rowheader", { name: "Good Friday" }).waitFor();
  await button(page, "Add an event").click();
  await page.getByRole("textbox", { name: "Dates" }).fill("2024-02-10, 2024-05-04");
  await page.getByRole("rowheader", { name: "Event 1" }).waitFor();
});

browserTest("a regression on a series is offered the forecast's effects", async ({ page, url }) => {
  let level = 500;
  const rows = range(120).map((i) => {
    level += 3 * normal();
    return [dayAt(i), (level + 20 * (i >= 70)).toFixed(1), Number(i >= 70)];
  });
  await openModel(page, url, "law.csv", ["day,deaths,law", ...rows].join("\n"), "deaths ~ law + day");
  await step(page, "Checks");
  await button(page, "Forecast it with these predictors").click();
  await answer(page, /expect deaths .* if law is 1 then/);
  const [[name, effect], ...others] = await tableRows(page, "Effects on deaths");
  assert.deepEqual([name, others], ["law", []]);
  assert.ok(Math.abs(numberIn(effect) - 20) < 9, effect);
});
