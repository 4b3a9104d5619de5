import assert from "node:assert/strict";
import { browserTest } from "../support/browser.mjs";
import { range } from "../support/examples.mjs";
import { open, settled, textOf } from "./support/page.mjs";
import * as user from "./workbench.mjs";

/** The page's worker fails as soon as it is next asked for anything. */
const breakWorker = (page) =>
  page.evaluate(() => {
    Worker.prototype.postMessage = function () {
      this.dispatchEvent(new Event("error"));
    };
  });

browserTest("a failed update says that the old result is still shown", async ({ page, url }) => {
  await open(page, `${url}#/co2`);
  const before = await textOf(page, ".answer");
  await breakWorker(page);
  await page.getByRole("slider", { name: "Degree" }).fill("2");
  assert.match(await textOf(page, "[role=alert]"), /stopped.*What you see is the previous result/);
  assert.equal(await textOf(page, ".answer"), before);
});

browserTest("a figure that cannot be exported says why", async ({ page, url }) => {
  await open(page, url);
  const figure = page.getByRole("figure").first();
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.toBlob = (receive) => receive(null);
  });
  await figure.getByRole("button", { name: "PNG" }).click();
  await figure.getByText("could not make the image").waitFor();
  await breakWorker(page);
  await figure.getByRole("button", { name: "CSV" }).click();
  await figure.getByText("could not be loaded, or stopped").waitFor();
});

browserTest("a new worker gets a large table back a column at a time", async ({ page, url }) => {
  const noise = range(18).map((j) => `z${j}`);
  const rows = range(60_000).map((i) => [3 * (i % 7) + (i % 2), i % 7, ...noise.map((_, j) => (i * j) % 5)]);
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    const bytesIn = (value) =>
      value?.byteLength ??
      (typeof value === "object" && value ? Object.values(value).reduce((sum, part) => sum + bytesIn(part), 0) : 0);
    window.sizes = [];
    Worker.prototype.postMessage = function (message, ...rest) {
      window.worker = this;
      window.sizes.push(bytesIn(message));
      postMessage.call(this, message, ...rest);
    };
  });
  await user.openModel(page, url, "large.csv", [["y", "x", ...noise], ...rows].join("\n"), "y ~ z1");
  await settled(page);
  await page.evaluate(() => {
    window.worker.dispatchEvent(new Event("error"));
    window.sizes = [];
  });
  await user.typeFormula(page, "y ~ x");
  await user.fitted(page, "y ~ x");

  const slope = (await user.tableRows(page, "Coefficients")).find(([name]) => name === "x")[1];
  assert.equal(Number(slope), 3);
  const sizes = await page.evaluate(() => window.sizes);
  assert.equal(Math.max(...sizes), 8 * rows.length);
});
