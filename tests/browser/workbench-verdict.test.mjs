import assert from "node:assert/strict";
import { writeCsv } from "credence";
import { browserTest } from "../support/browser.mjs";
import { randomSource, range } from "../support/examples.mjs";
import { assertAccessible, settled, textOf } from "./support/page.mjs";
import { partOf, written } from "./support/report.mjs";
import * as user from "./workbench.mjs";

const { normal } = randomSource(1);
const trial = writeCsv(
  range(20).flatMap((subject) => {
    const level = 2 * normal();
    return range(8).map((day) => ({
      subject: 300 + subject,
      day,
      score: day + level + normal(),
      pulse: day + normal(),
      late: day > 3 ? "yes" : "no",
    }));
  }),
);

/** The Model step's headline, the Checks step's and the report's summary. */
async function headlines(page) {
  await settled(page);
  const model = await textOf(page, ".answer");
  await user.step(page, "Checks");
  await user.answer(page, /The checks found/);
  const checks = await textOf(page, ".answer");
  await user.step(page, "Report");
  await written(page);
  return [model, checks, await textOf(page, ".paper .summary p")];
}

browserTest("a serious finding of the checks reaches every headline unasked", async ({ page, url }) => {
  await user.openModel(page, url, "trial.csv", trial, "score ~ day");
  await user.answer(page, /day goes with .* Treat the results with caution/);
  assert.match(await textOf(page, ".verdict"), /^The computation is sound, but the model is in doubt/);
  assert.match(await textOf(page, '[data-code="dependent-rows"]'), /same subject/);
  await assertAccessible(page);
  for (const text of await headlines(page)) assert.match(text, /caution: the rows do not look independent\./);
  assert.match(await textOf(page, ".paper .summary"), /same subject/);
  assert.match(await partOf(page, "Discussion"), /caution: .*independent, which the checks dispute/);
});

browserTest("so does one of the fit", async ({ page, url }) => {
  await user.openModel(page, url, "trial.csv", trial, "late ~ day");
  for (const text of await headlines(page)) assert.match(text, /caution: the data put no bound on an estimate/);
});

browserTest("a sound model gets no caution, not even that of the model before it", async ({ page, url }) => {
  await user.openModel(page, url, "trial.csv", trial, "score ~ day");
  await user.answer(page, /caution/);
  await page.evaluate(() => {
    window.verdicts = [];
    new MutationObserver(() => {
      const [answer, verdict] = [".answer", ".verdict"].map((part) => document.querySelector(part)?.textContent);
      if (answer?.includes("pulse") && verdict) window.verdicts.push(`${answer} ${verdict}`);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await user.typeFormula(page, "pulse ~ day");
  await page.locator(".verdict", { hasText: /can be trusted\..* no sign/ }).waitFor();
  const verdicts = await page.evaluate(() => window.verdicts);
  assert.match(verdicts[0], /goes with .* Checking whether/, "the fit is shown before its checks");
  for (const text of [...verdicts, ...(await headlines(page))]) assert.doesNotMatch(text, /caution|doubt/);
});
