import assert from "node:assert/strict";
import { firefoxTest } from "../support/browser.mjs";
import { assertAccessible, settled } from "./support/page.mjs";

const STUDIES = {
  prior: /variance σ² = 1, but only just: by a Bayes factor of 1\.37/,
  sampling: /classifies 11 of 15 test flowers correctly/,
  co2: /test error of 0\.51 ppm, and all 73 test months/,
  forecast: /Gaussian process errs by \d\.\d+ ppm .* errs by 0\.51 ppm/,
};

const STEPS = {
  Data: /has 344 rows and 7 columns/,
  Model: /body_mass_g higher by 530 /,
  Priors: /allows the expected body_mass_g/,
  Checks: /no sign that the model misses a pattern/,
  Compare: /has 333 and “Flipper alone” has 342/,
  Predict: /For a typical case, .*4\d\d\d/,
  Forecast: /Choose the column/,
  "Save and share": /In this browser/,
};

async function waitForText(page, selector, pattern) {
  const matches = (selector, source) =>
    new RegExp(source).test(document.querySelector(selector)?.textContent.replace(/\s+/g, " "));
  await page.waitForFunction(matches, {}, selector, pattern.source);
}

async function checkView(page, answer) {
  await waitForText(page, ".answer", answer);
  await settled(page);
  await assertAccessible(page);
}

/** Tabs to the link or button, which must show that it has the focus, and presses Enter. */
async function use(page, selector, text) {
  await waitForText(page, "body", new RegExp(text));
  const hasFocus = (selector, text) =>
    document.activeElement.matches(selector) && document.activeElement.textContent.includes(text);
  // From the top, since Tab at the end of the page leaves it.
  await page.focus(".skip");
  for (let presses = 0; !(await page.evaluate(hasFocus, selector, text)); presses++) {
    assert.ok(presses < 40, `Tab does not reach ${text}`);
    await page.keyboard.press("Tab");
  }
  assert.notEqual(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle), "none");
  await page.keyboard.press("Enter");
}

async function checkReport(page, summary) {
  await waitForText(page, ".paper", summary);
  await page.waitForFunction(() => document.images.length > 5 && [...document.images].every((img) => img.naturalWidth));
  await assertAccessible(page);
}

firefoxTest(
  "Firefox answers the studies, and reports",
  { viewport: { width: 360, height: 740 } },
  async ({ page, url }) => {
    await page.goto(url);
    await use(page, "button", "Dark");
    for (const [path, answer] of Object.entries(STUDIES)) {
      await use(page, `nav [href^="#/${path}"]`, "");
      await checkView(page, answer);
    }
    await use(page, "nav a", "Report");
    await checkReport(page, /11 of 15/);

    await use(page, "nav a", "CO₂");
    await checkView(page, STUDIES.co2);
    await page.focus("input[type=range]");
    await page.keyboard.press("ArrowLeft");
    await waitForText(page, "article", /polynomial of degree 9,/);
  },
);

firefoxTest("Firefox goes through the workbench", { viewport: { width: 1280, height: 900 } }, async ({ page, url }) => {
  await page.goto(`${url}#/workbench`);
  await use(page, "button", "How heavy is a penguin");
  for (const [step, answer] of Object.entries(STEPS)) {
    await waitForText(page, ".step-bar", /Saved in this browser/);
    await use(page, ".step-bar button", step);
    await checkView(page, answer);
  }
  await use(page, ".step-bar button", "Compare");
  await use(page, "button", "Refit on the 333 rows");
  await checkView(page, /“Flipper, species and sex” clearly predicts new rows best/);
  await use(page, ".step-bar button", "Report");
  await checkReport(page, STEPS.Model);
});
