import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import axe from "axe-core";

export const siteFolder = fileURLToPath(new URL("../../../dist/site", import.meta.url));

/** Waits until the view has an answer and nothing is being computed or is out of date. */
export async function settled(page) {
  await page.waitForSelector(".answer");
  await page.evaluate(async () => {
    for (let quietFrames = 0; quietFrames < 4; quietFrames++) {
      await new Promise(requestAnimationFrame);
      if (document.querySelector('[aria-busy="true"], .stale')) quietFrames = 0;
    }
  });
}

export async function open(page, address) {
  await page.goto(address);
  await settled(page);
}

const plain = (text) => text.replaceAll("−", "-").replace(/\s+/g, " ").trim();

export const textOf = async (page, selector = "article") => plain(await page.locator(selector).first().innerText());

export const numberIn = (text) => Number(/-?[\d.]+(e-?\d+)?/.exec(text.replaceAll(",", ""))?.[0]);

/** The body of the table with this caption, as rows of text. */
export async function rowsOf(page, caption) {
  const table = page.getByRole("table", { name: caption });
  const rows = await table.evaluate(({ tBodies }) =>
    Array.from(tBodies[0].rows, ({ cells }) => Array.from(cells, (cell) => cell.textContent)),
  );
  return rows.map((row) => row.map(plain));
}

export const factOf = async (page, label) => textOf(page, `.facts div:has(dt:text-is("${label}")) b`);

/** `position` is the slider's own value: on a log slider, the power of ten. */
export async function slide(page, label, position) {
  await page.getByRole("slider", { name: label }).first().fill(String(position));
  await settled(page);
}

/** Stands for a wasm call that never yields: the page's worker hangs before its next reply. */
export const jamWorker = (page) =>
  page.workers()[0].evaluate(() => {
    self.postMessage = () => {
      while (performance.now() > 0);
    };
  });

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" | ")}`),
    [],
  );
  // A grid of the user's own cells or scenarios may scroll. On a phone, no other table may hide a column.
  const clipped = await page.evaluate(() =>
    [...document.querySelectorAll(".scroller:not(.cells *, .scenarios *)")]
      .filter(({ scrollWidth, clientWidth }) => window.innerWidth <= 360 && scrollWidth > clientWidth + 1)
      .map((scroller) => scroller.querySelector("caption").textContent),
  );
  assert.deepEqual(clipped, []);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  assert.ok(overflow <= 0, `the page is ${overflow} px wider than the window`);
}
