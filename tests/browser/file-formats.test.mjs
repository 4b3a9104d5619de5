// The readers that load on demand must work in the page's worker, under its Content-Security-Policy.
import assert from "node:assert/strict";
import { browserTest } from "../support/browser.mjs";
import { xlsx } from "../support/files.mjs";
import { answer, openData, tableRows } from "./workbench.mjs";

const rows = [["place", "depth"], ...Array.from({ length: 9000 }, (_, i) => [i % 2 ? "Tromsø" : "Málaga", i + 0.5])];
const text = rows.map((row) => row.join("\t").replace(".", ",")).join("\r\n");

const FILES = {
  "depths.xlsx": xlsx({ Notes: [["About"]], Data: rows }),
  "western.txt": Buffer.from(text, "latin1"),
  "unicode.txt": Buffer.from(`\ufeff${text}`, "utf16le"),
};

for (const [name, bytes] of Object.entries(FILES)) {
  browserTest(`the workbench opens ${name}`, async ({ page, url }) => {
    await openData(page, url, name, bytes);
    await answer(page, /9,000 rows and 2 columns/);
    assert.deepEqual((await tableRows(page, "The rows"))[1].slice(-2), ["Tromsø", "1.5"]);
  });
}
