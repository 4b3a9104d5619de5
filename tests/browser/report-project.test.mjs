import assert from "node:assert/strict";
import { browserTest } from "../support/browser.mjs";
import { near } from "../support/examples.mjs";
import { assertAccessible, numberIn, rowsOf, textOf } from "./support/page.mjs";
import { fillCover, hasPoppler, partOf, printed, runScript, savedCopy, sha256, written } from "./support/report.mjs";
import * as user from "./workbench.mjs";

const chaptersOf = (page) => page.locator(".chapter > h2").allTextContents();

async function report(page) {
  await user.step(page, "Report");
  await written(page);
}

async function reportExample(page, url, question) {
  await user.visit(page, url);
  await page.getByRole("button", { name: question }).click();
  await report(page);
}

browserTest("a project's report has every part, keeps its cover and prints", async ({ page, url, t }) => {
  await reportExample(page, url, /How heavy is a penguin/);
  assert.deepEqual(await chaptersOf(page), [
    ...["Objectives", "Data", "Models", "Methods", "Results", "Diagnostics", "Comparison", "Predictions"],
    ...["Discussion", "Reproducing this report"],
  ]);
  assert.match(await partOf(page, /^\d*\s*Data$/), /Palmer Station.* 344 rows/);
  assert.match(await partOf(page, "Comparison"), /refitted on the 33\d rows they share/);
  assert.match(await partOf(page, "Comparison"), /Flipper alone normal linear regression body_mass_g/);
  assert.match(await partOf(page, "Discussion"), /body_mass_g is higher with .*larger flipper_length_mm/);
  assert.match(await page.locator(".sum").first().textContent(), /β1\s*⋅\s*flipper_length_mm.*\[species = Gentoo\]/);

  await fillCover(page, { title: "The mass of penguins", author: "An analyst", notes: "For Friday's meeting." });
  await page.getByText("Saved in this browser").waitFor();
  const before = await textOf(page, ".paper");
  await page.reload();
  await written(page);
  assert.equal(await textOf(page, ".paper"), before);
  assert.match(before, /^The mass of penguins An analyst .* For Friday's meeting\./);
  await assertAccessible(page);
  if (hasPoppler(t)) for (const format of ["A4", "Letter"]) await printed(page, t, "penguins", format);
});

const DARK_PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

browserTest("a user's names stay text, and the report's script gives its numbers", DARK_PHONE, async (context) => {
  const { page, url, t } = context;
  const [markup, tex] = ["<img src=x onerror=alert(1)>", "$\\frac{a}{b}$ </mtext></math>"];
  const long = "body_mass_index_as_measured_at_the_first_visit_to_the_clinic_in_kg_per_square_metre";
  const csv = String(await user.bundledCsv("pima"))
    .replace("glu", markup)
    .replace("ped", tex)
    .replace("bmi", long);
  await user.openModel(page, url, "clinic.csv", csv, "type ~ .");
  await user.step(page, "Predict");
  await page.getByText("Another file").click();
  await user.giveFile(page, "new patients.csv", csv.split("\n").slice(0, 41).join("\n"));
  await user.answer(page, /All 40 rows/);
  await report(page);
  await assertAccessible(page);

  assert.match(
    await partOf(page, "The rows of new patients.csv"),
    /40 rows, of which .* first 15.* Classified correctly/,
  );
  assert.ok((await partOf(page, "Reproducing this report")).includes(sha256(csv)));
  const { parameters } = await runScript(page, t, "clinic.csv", csv);
  const shown = await rowsOf(page, "Coefficients, per unit");
  assert.equal(shown.length, parameters.length);
  parameters.forEach(({ mean, sd }, place) => void near(numberIn(shown[place][1]), mean, sd / 10));

  const copy = await savedCopy(page, t);
  const names = await copy.locator(".sum mtext").allTextContents();
  assert.ok(names.includes(markup) && names.includes(tex), String(names));
  assert.equal(await copy.locator("img:not(figure img)").count(), 0);
  await assertAccessible(copy);
  if (hasPoppler(t)) await printed(page, t, "clinic", "A4");
});

browserTest("a model that cannot be fitted is named, and the others are reported", async ({ page, url, t }) => {
  await user.visit(page, url);
  await page.getByRole("button", { name: /How many days of school/ }).click();
  await user.typeFormula(page, "Days ~ Height");
  await page.getByRole("alert").waitFor();
  await page.getByRole("navigation", { name: "Views" }).getByText("Report").click();
  await written(page);
  assert.match(await partOf(page, "Summary"), /Poisson regression.* does not match.* “Negative binomial” .*Height/);
  assert.ok(!(await chaptersOf(page)).includes("Comparison"));
  if (hasPoppler(t)) await printed(page, t, "quine", "Letter");
});

browserTest("a slow model's other priors wait to be asked for", async ({ page, url, t }) => {
  const [header, ...rows] = String(await user.bundledCsv("insurance"))
    .trim()
    .split("\n");
  const csv = [header, ...Array(60).fill(rows).flat()].join("\n");
  await user.openModel(page, url, "claims.csv", csv, "Claims ~ factor(District) + Group * Age + offset(log(Holders))");
  await user.choose(page, "The response is", "A count (Poisson)");
  await report(page);
  assert.match(
    await page.locator(".sum").textContent(),
    /⋯\s*\+\s*β18⋅\[Group = g4\]⋅\[Age = a4\]\+\s*log\(Holders\)$/,
  );
  assert.match(await partOf(page, "Discussion"), /Other priors were not tried/);
  await page.getByText("Also try other priors").click();
  assert.equal((await user.tableRows(page, "by the width of the priors")).length, 19);
  assert.doesNotMatch(await partOf(page, "Discussion"), /not tried/);
  if (hasPoppler(t)) await printed(page, t, "claims", "A4");
});

browserTest("a series gets a report of its forecast", async ({ page, url, t }) => {
  await reportExample(page, url, /How many people will fly/);
  const chapters = ["Objectives", "Data", "Methods", "Forecast", "Discussion", "Reproducing this report"];
  assert.deepEqual(await chaptersOf(page), chapters);
  assert.match(await partOf(page, "Summary"), /24 months ahead, expect passengers/);
  assert.equal((await rowsOf(page, "The forecast, step by step")).length, 24);
  assert.match(await partOf(page, "Discussion"), /less error than the naive forecast/);
  if (hasPoppler(t)) await printed(page, t, "passengers", "A4");
});

browserTest("with no project open, the report says where to start", async ({ page, url }) => {
  await page.goto(`${url}#/report?of=project`);
  await page.getByText("No project is open").waitFor();
  await assertAccessible(page);
});

browserTest(
  "a wide model's report has its clearest effects and every value of its scenarios",
  async ({ page, url }) => {
    const names = Array.from({ length: 10 }, (_, at) => `x${at + 1}`);
    const rows = Array.from({ length: 80 }, (_, row) => {
      const x = names.map((_, at) => Math.round(100 * Math.sin((row + 1) ** 2 * (at + 1.3))) / 10);
      return [(50 * x[9] + Math.sin(row ** 3)).toFixed(3), ...x].join();
    });
    await user.openModel(
      page,
      url,
      "wide.csv",
      [["y", ...names].join(), ...rows].join("\n"),
      `y ~ ${names.join(" + ")}`,
    );
    await page.getByRole("button", { name: "Numbers: What goes with" }).click();
    assert.match((await rowsOf(page, "the numbers")).at(-1)[2], /^x10 /);
    await user.step(page, "Predict");
    await user.button(page, "Add a scenario").click();
    await page.getByLabel("x10 in scenario 1").fill("1");
    await page.getByLabel("x10 in scenario 2").fill("7");
    await report(page);
    assert.deepEqual((await rowsOf(page, "The values predicted for")).at(-1), ["x10", "1", "7"]);
    assert.match(await page.locator(".paper .pair figcaption").first().textContent(), /x10/);
  },
);
