import assert from "node:assert/strict";
import { importSource } from "../app/source.mjs";
import { browserTest } from "../support/browser.mjs";
import { near } from "../support/examples.mjs";
import { csv, MODELS } from "../support/responses.mjs";
import { assertAccessible, numberIn, rowsOf, settled, textOf } from "./support/page.mjs";
import { hasPoppler, partOf, printed, runScript, written } from "./support/report.mjs";
import * as user from "./workbench.mjs";

const { encodeProject } = await importSource("workbench/project/file.ts");
const { newModel, newProject } = await importSource("workbench/project/project.ts");

const PHONE = { viewport: { width: 360, height: 740 } };

/** Opens a project of these models, on the first one's results. */
async function openModels(page, url, ...kinds) {
  const project = newProject({ name: "trial.csv", reading: {}, content: new Blob([csv]) });
  const file = await encodeProject({ ...project, models: kinds.map((kind) => newModel(kind, ...MODELS[kind])) });
  await user.visit(page, url);
  await user.giveFile(page, "trial.credence", await file.arrayBuffer());
  await visitStep(page, "Model");
  await user.fitted(page, MODELS[kinds[0]][0]);
}

async function visitStep(page, name) {
  await user.step(page, name);
  await (name === "Report" ? written(page) : settled(page));
}

const figure = (page, title) => page.locator("figure", { hasText: title }).first();

browserTest(
  "extra zeros have their own table, effect and equation, and the script repeats the fit",
  PHONE,
  async ({ page, url, t }) => {
    await openModels(page, url, "inflated");
    const [, distance] = await rowsOf(page, "Coefficients for the chance of an extra zero");
    await figure(page, "Effect of distance").waitFor();
    await visitStep(page, "Predict");
    await page.getByLabel("distance in scenario 1").waitFor();

    await visitStep(page, "Report");
    assert.match(
      await partOf(page, /^\d*\s*Model$/),
      /zero-inflated negative binomial regression.*extra zero depends on distance/,
    );
    assert.deepEqual(await page.locator(".sum mtext").allTextContents(), ["dose", "distance"]);
    await assertAccessible(page);
    const { parameters } = await runScript(page, t, "trial.csv", csv);
    near(numberIn(distance[1]), parameters.find(({ name }) => name === "zero ~ distance").mean, 0.005);
  },
);

browserTest("the report sets out every other kind of model", async ({ page, url, t }) => {
  await openModels(
    page,
    url,
    "spread",
    "hurdle",
    "lognormal",
    "beta",
    "censored",
    "errors",
    "trials",
    "frequencies",
    "weights",
  );
  await visitStep(page, "Report");
  assert.doesNotMatch(await textOf(page, ".paper"), /undefined|NaN|could not be computed/);
  const priorsOf = async (kind) =>
    Object.fromEntries((await rowsOf(page, `The parameters of “${kind}”`)).map(([name, , prior]) => [name, prior]));
  const spread = await priorsOf("spread");
  assert.match(spread["sigma ~ Intercept"], /^σ at the average is exponential/);
  assert.equal(spread.Nu, "gamma, mean 20.0, sd 14.1, cut off below 1");
  assert.match((await priorsOf("beta")).Precision, /^ϕ-1\/2 is exponential, mean 1$/);
  assert.deepEqual(Object.keys(await priorsOf("errors")), ["Intercept", "dose"]);
  assert.match(await partOf(page, "Sampling weights"), /design-based width for rows that were sampled independently/);
  assert.match(await partOf(page, /^[\d.\s]*Frequencies$/), /stands for that many equal rows/);
  if (hasPoppler(t)) await printed(page, t, "families", "A4");
});
