import assert from "node:assert/strict";
import { compare, fit, predict, readTable } from "credence";
import { importSource } from "../app/source.mjs";
import { browserTest } from "../support/browser.mjs";
import * as user from "./workbench.mjs";

const { encodeProject } = await importSource("workbench/project/file.ts");
const { newModel, newProject } = await importSource("workbench/project/project.ts");

const { answer, button, choose, downloadedColumns, fitted, formulaBox, step, tableRows, tick } = user;
const figure = (page, name) => page.getByRole("figure", { name }).waitFor();
const means = ({ parameters }) => parameters.map(({ mean }) => mean);

/** Opens a bundled table as a user's own file and builds a model by clicking. Returns the table as Node reads it. */
async function clickModel({ page, url }, name, response, predictors) {
  const csv = await user.bundledCsv(name);
  await user.openData(page, url, `${name}.csv`, csv);
  await button(page, "Build a model").click();
  await choose(page, "Response: what to predict", response);
  for (const predictor of predictors) await tick(page, predictor);
  await fitted(page, `${response} ~ ${predictors.join(" + ")}`);
  return readTable(csv);
}

async function runChecks(page, residuals) {
  await button(page, "Check this model").click();
  for (const name of ["simulated from the model", residuals, "Calibration", "depends on each row"])
    await figure(page, name);
  assert.ok((await tableRows(page, "The most influential rows")).length >= 5);
  await tableRows(page, "by the width of the priors");
}

browserTest("a yes/no response, from the file to a prediction", async (context) => {
  const { page } = context;
  const table = await clickModel(context, "pima", "type", ["glu", "bmi"]);
  const expected = await fit(table, "type ~ glu + bmi", { seed: 1 });
  const [, ratio] = await answer(page, /an increase of 30 in glu goes with ([\d.]+) times the odds that type is Yes/);
  assert.ok(Math.abs(ratio - Math.exp(30 * expected.parameters[1].median)) < 0.01);
  await page.getByText("The computation can be trusted.").waitFor();
  await figure(page, "Effect of bmi");
  assert.deepEqual((await downloadedColumns(page, "Download coefficients")).mean, means(expected));
  const draws = await downloadedColumns(page, "Download draws");
  assert.deepEqual([Object.keys(draws), draws.glu.length], [["(Intercept)", "glu", "bmi"], 4000]);

  await choose(page, "Model the probability of", "No");
  await answer(page, /with 0\.\d+ times the odds that type is No/);
  await choose(page, "Model the probability of", "Yes");
  await answer(page, /type is Yes/);
  await runChecks(page, "Binned residuals");

  await button(page, "Predict with this model").click();
  await page.getByLabel("glu in scenario 1").fill("180");
  await page.getByLabel("bmi in scenario 1").fill("90");
  const { mean } = await predict(expected, [{ glu: 180, bmi: 90 }]);
  await answer(page, new RegExp(`probability that type is Yes comes to ${(100 * mean[0]).toFixed(1)}%`));
  await page.getByText("bmi is 90, but the fitted data run only from 18.2 to 67.1.").waitFor();

  await page.getByLabel("Another file").check();
  await user.giveFile(page, "new.csv", "id;bmi;glu\nA;30,5;100\nB;;120\nC;25;90\n");
  await answer(page, /2 of 3 rows could be predicted/);
  const out = await downloadedColumns(page, "Download predictions");
  const wanted = await predict(expected, { glu: [100, 90], bmi: [30.5, 25] });
  assert.deepEqual(
    [out.id, out.probability],
    [
      ["A", "B", "C"],
      [wanted.mean[0], null, wanted.mean[1]],
    ],
  );
  assert.match(out.why_empty[1], /bmi/);
});

browserTest("a continuous response, with priors, a comparison on shared rows and blank responses", async (context) => {
  const { page } = context;
  const table = await clickModel(context, "penguins", "body_mass_g", ["flipper_length_mm", "sex"]);
  await page.getByText(/on 333 of the 344 rows/).waitFor();
  await choose(page, "Reference level of sex", "male");
  await page.getByRole("rowheader", { name: "sex: female" }).waitFor();
  await runChecks(page, "Residuals");

  await step(page, "Priors");
  await figure(page, "simulated from the priors");
  await page.getByLabel("Prior SD of flipper_length_mm").fill("2");
  await answer(page, /You set 1 of the 4 priors/);
  await step(page, "Model");
  const options = { references: { sex: "male" }, prior: { terms: { flipper_length_mm: { mean: 0, sd: 2 } } } };
  const expected = await fit(table, "body_mass_g ~ flipper_length_mm + sex", options);
  assert.deepEqual((await downloadedColumns(page, "Download coefficients")).mean, means(expected));

  // The prior and the reference level are for terms that this copy no longer has.
  await button(page, "Copy to a new model").click();
  await user.typeFormula(page, "body_mass_g ~ bill_length_mm");
  await fitted(page, "body_mass_g ~ bill_length_mm");
  await step(page, "Compare");
  await answer(page, /“Model 1” has 333 and “Model 2” has 342/);
  await button(page, "Refit on the 333 rows they share").click();
  await answer(page, /“Model 1” clearly predicts new rows best/);

  await step(page, "Predict");
  await page.getByLabel("2 rows with a blank response").check();
  await answer(page, /0 of 2 rows/);
  assert.deepEqual((await downloadedColumns(page, "Download predictions")).data_row, [4, 340]);
});

browserTest("a count response, with an exposure and two families", async (context) => {
  const { page } = context;
  const table = await clickModel(context, "insurance", "Claims", ["Age"]);
  await button(page, "Model it as a count").click();
  await choose(page, "Counted per (exposure)", "Holders");
  const formula = "Claims ~ Age + offset(log(Holders))";
  await fitted(page, formula);
  await answer(page, /Age being a4 rather than a1 goes with 0\.\d+ times the expected Claims/);
  await runChecks(page, "Residuals");

  await step(page, "Model");
  await button(page, "Copy to a new model").click();
  await choose(page, "The response is", "A count (Poisson)");
  await step(page, "Compare");
  const fits = [
    await fit(table, formula, { family: "negbinomial", seed: 1 }),
    await fit(table, formula, { family: "poisson", seed: 1 }),
  ];
  const expected = await compare(fits, table);
  assert.deepEqual(
    (await downloadedColumns(page, "Download the comparison")).elpd,
    expected.map(({ elpd }) => elpd),
  );

  await step(page, "Predict");
  await page.getByLabel("Holders in scenario 1").fill("100");
  await button(page, "Add a scenario").click();
  await page.getByLabel("Holders in scenario 2").fill("200");
  await page.getByRole("table", { name: "Predictions" }).getByRole("cell", { name: "200", exact: true }).waitFor();
  const [once, twice] = (await downloadedColumns(page, "Download predictions")).expected;
  assert.ok(Math.abs(twice / once - 2) < 1e-9);
});

browserTest("clicks and the typed formula follow each other", async ({ page, url }) => {
  await user.openModel(
    page,
    url,
    "p.csv",
    await user.bundledCsv("penguins"),
    "log(body_mass_g) ~ species * sex + poly(bill_depth_mm, 2)",
  );
  const ticked = page.locator(".predictors label:has(:checked) span");
  assert.deepEqual(await ticked.allTextContents(), ["species", "bill_depth_mm", "sex"]);
  await tick(page, "sex");
  await tick(page, "island");
  assert.equal(await formulaBox(page).inputValue(), "log(body_mass_g) ~ species + poly(bill_depth_mm, 2) + island");

  await fitted(page, "log(body_mass_g) ~ species + poly(bill_depth_mm, 2) + island");
  await page.getByText("A curved term is left out").waitFor();

  await step(page, "Predict");
  const [, grams] = await answer(page, /expect body_mass_g of about (\d+)/);
  assert.ok(grams > 3000 && grams < 4000, "a log response is predicted in the column's own units");

  await step(page, "Model");
  await user.typeFormula(page, "body_mass_g ~ speceis");
  await page
    .getByRole("alert")
    .getByText(/speceis.*species/)
    .waitFor();
  assert.equal(await page.getByRole("figure").count(), 0, "no result of another formula stays in view");
});

browserTest("a long fit shows progress, and after Cancel the page fits the next model", async ({ page, url }) => {
  const csv = await user.bundledCsv("pima");
  const data = { name: "pima.csv", reading: {}, content: new Blob([csv]) };
  const endless = newModel("Endless", "type ~ .^2", { method: "nuts", draws: 200_000 });
  const file = await encodeProject({ ...newProject(data), models: [endless, newModel("Brief", "type ~ glu")] });
  await user.visit(page, url);
  await user.giveFile(page, "long.credence", await file.arrayBuffer());
  await page.locator(".headline progress[value]").waitFor();
  await button(page, "Cancel").click();
  await button(page, "Run again").waitFor();
  await choose(page, "Model", "2. Brief");
  await fitted(page, "type ~ glu");
});

browserTest("a reference level that no longer exists is set aside", async ({ page, url }) => {
  await user.openModel(page, url, "cars.csv", await user.bundledCsv("insurance"), "Claims ~ factor(District) + Age");
  await choose(page, "Reference level of District", "3");
  await choose(page, "Reference level of Age", "a4");
  await page.getByText("a reference: 3 for District and a4 for Age.").waitFor();
  await user.typeFormula(page, "Claims ~ District + Age");
  await page.getByText("a reference: a4 for Age.").waitFor();
  await step(page, "Data");
  await page.getByLabel("Codes for missing in Age").fill("a4");
  await answer(page, /16 missing cells/);
  await step(page, "Model");
  await page.getByText("a reference: a1 for Age.").waitFor();
});

browserTest("the answer does not pass over a curve that matters more", async ({ page, url }) => {
  const rows = Array.from({ length: 60 }, (_, x) => `${x ** 2 + 5 * (x % 2) + Math.sin(x * x)},${x},${x % 2}`);
  await user.openModel(page, url, "curve.csv", ["y,x,odd", ...rows].join("\n"), "y ~ poly(x, 2) + odd");
  await user.answer(page, /in odd goes with y higher.*Another term has a clearer link still/);
});
