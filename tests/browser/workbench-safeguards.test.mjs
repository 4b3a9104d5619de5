// No click loses settings for good, and nothing of one project's data reaches another.
import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { times } from "../lib/series.mjs";
import { browserTest } from "../support/browser.mjs";
import * as user from "./workbench.mjs";

const { answer, button, choose, fitted, giveFile, step } = user;
const csv = (header, count, rowOf) => [header, ...times(count, rowOf)].join("\n");
const coded = csv("y,a,b", 40, (i) => [(i * 7) % 11, i % 9 ? 1 + (i % 5) : -99, 2 + (i % 7)]);
const projectText = async (page) => {
  await step(page, "Save and share");
  return gunzipSync(await user.downloaded(page, "Download the project")).toString();
};

async function modelCoded({ page, url }) {
  await user.openData(page, url, "coded.csv", coded);
  await button(page, "Treat as missing").click();
  await answer(page, /5 missing cells/);
  await step(page, "Model");
  await user.typeFormula(page, "y ~ a + b");
  await fitted(page, "y ~ a + b");
}

async function giveSecondFile(page, content) {
  await step(page, "Predict");
  await page.getByText("Another file").click();
  await giveFile(page, "second.csv", content);
}

browserTest("correcting a second file keeps the missing codes that it inherited", async (context) => {
  const { page } = context;
  await modelCoded(context);
  await giveSecondFile(
    page,
    csv("a,b", 20, (i) => [i ? 2 : -99, i > 16 ? -999 : 2 + (i % 7)]),
  );
  await answer(page, /19 of 20 rows/);
  await button(page, "Treat as missing").click();
  await answer(page, /16 of 20 rows/);
});

browserTest("corrections outlast a change of layout, and dropped settings can be had back", async (context) => {
  const { page } = context;
  await modelCoded(context);
  await choose(page, "The response is", "A count (Poisson)");
  await choose(page, "Response: what to predict", "b");
  await fitted(page, "b ~ a");
  await button(page, "Undo").click();
  await page.getByText("A Poisson regression of y").waitFor();

  await step(page, "Priors");
  await page.getByLabel("Prior SD of a", { exact: true }).fill("0.25");
  await answer(page, /You set 1 of/);
  await button(page, "Reset all to the defaults").click();
  await button(page, "Undo").click();
  assert.match(await projectText(page), /"sd":0\.25/);

  await step(page, "Data");
  await page.getByText("Correct the separator").click();
  await choose(page, "The first row holds", "Data");
  await answer(page, /41 rows/);
  await choose(page, "The first row holds", "Column names");
  await answer(page, /40 rows.*5 missing cells/);
  await button(page, "Clear all corrections").click();
  await answer(page, /no missing cells/);
  await button(page, "Undo").click();
  await answer(page, /5 missing cells/);
});

browserTest("carrying models to other data leaves the old rows behind", async (context) => {
  const { page } = context;
  await modelCoded(context);
  await giveSecondFile(page, "a,b,client\n1,2,Secret Ltd\n2,3,Other");
  await answer(page, /2 rows/);
  await step(page, "Data");
  await page.getByLabel("carry over my models").check();
  await giveFile(page, "other.csv", coded);
  await answer(page, /other\.csv has 40 rows/);
  const saved = await projectText(page);
  assert.match(saved, /y ~ a \+ b/);
  assert.doesNotMatch(saved, /Secret|second\.csv/);
});

browserTest("a formula typed just before Back is kept", async (context) => {
  const { page } = context;
  await modelCoded(context);
  await user.formulaBox(page).fill("y ~ a * b");
  await page.goBack();
  assert.match(await projectText(page), /y ~ a \* b/);
});

browserTest("deleting everything takes the studies' report cover too", async (context) => {
  const { page } = context;
  await modelCoded(context);
  await page.evaluate(() => localStorage.setItem("credence.report.v1.author", "A name"));
  await step(page, "Projects");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete everything stored").click();
  await page.waitForFunction(() => localStorage.getItem("credence.report.v1.author") === null);
});

browserTest(
  "a redundant column leaves a typical case, and a log response is told in its own units",
  async ({ page, url }) => {
    const rooms = csv("heat,wall,roof,surface,glass", 41, (i) => {
      const [wall, roof, glass] = [(i % 7) ** 2, ((i * 3) % 5) ** 3, i % 4];
      return [2 ** glass * (1 + Math.sin(i) / 50), wall, roof, wall + roof, glass];
    });
    await user.openModel(page, url, "rooms.csv", rooms, "log(heat) ~ wall + roof + surface + glass");
    await answer(page, /increase of 1 in glass goes with (1\.99|2\.00)\d* times the median heat/);
    await page.getByText("roof is fixed by the other predictors").waitFor();
    await step(page, "Predict");
    await answer(page, /For a typical case, .*about \d/);
  },
);
