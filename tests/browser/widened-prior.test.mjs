import assert from "node:assert/strict";
import { describe } from "credence";
import { browserTest } from "../support/browser.mjs";
import { near } from "../support/examples.mjs";
import { partOf, written } from "./support/report.mjs";
import { answer, openModel, step, tableRows } from "./workbench.mjs";

const data = { dose: [0, 1, 3, 10, 30, 100, 300], dead: [8, 12, 27, 92, 100, 100, 100], rack: [1, 2, 1, 2, 1, 1, 2] };
const csv = ["dose,dead,rack", ...data.dose.map((dose, i) => [dose, data.dead[i], data.rack[i]])].join("\n");
const FORMULA = "cbind(dead, 100 - dead) ~ dose";

browserTest("the Priors step and the report say when the default was widened", async ({ page, url }) => {
  await openModel(page, url, "doses.csv", csv, FORMULA);
  await page.getByText("They were widened to reach what the data show.").waitFor();

  await step(page, "Priors");
  // One over the sd of the doses.
  const sentence = /widened for dose \(from 0\.0098 to ([\d.]+)\)/;
  const [, shown] = sentence.exec(await page.getByText(sentence).textContent());
  near(Number(shown), (await describe(data, FORMULA)).priors[1].sd, 0.005);
  assert.equal((await tableRows(page, "Each parameter’s prior"))[1].at(-1), "Default, widened from 0.0098");

  await step(page, "Report");
  await written(page);
  const [, slope] = await tableRows(page, "and their priors");
  assert.deepEqual(slope.slice(2), [`normal, mean 0, sd ${shown}`, "Default, widened from 0.0098"]);
  assert.match(await partOf(page, /^\d*\s*Model$/), /balanced experiment/);

  await page.goBack();
  await page.getByLabel("Prior SD of dose").fill("2");
  await answer(page, /You set 1 of the 2 priors/);
  // The intercept must still follow the steep slope, or it would hold that slope back.
  const [intercept, own] = await tableRows(page, "Each parameter’s prior");
  assert.equal(intercept.at(-1), "Default, widened from 2.5");
  assert.doesNotMatch(own.at(-1), /widened/);
});

browserTest("a default that was not widened is not said to be", async ({ page, url }) => {
  await openModel(page, url, "doses.csv", csv, "dead ~ rack");
  assert.equal(await page.getByText(/widened/).count(), 0);
  await step(page, "Priors");
  const rows = await tableRows(page, "Each parameter’s prior");
  assert.deepEqual(
    rows.map((row) => row.at(-1)),
    ["Default", "Default", "Default"],
  );
  assert.equal(await page.getByText(/widened/).count(), 0);
});
