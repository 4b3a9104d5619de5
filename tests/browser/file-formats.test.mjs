// The readers that load on demand must work in the page's worker, under its Content-Security-Policy.
import assert from "node:assert/strict";
import { browserTest } from "../support/browser.mjs";
import { formatFixture, xlsx } from "../support/files.mjs";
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

const FIXTURES = {
  "trial.xls": "Tromsø",
  "trial.ods": "Tromsø",
  "survey.zsav": "Always",
  "survey.sas7bdat": "Tromsø",
  "orders.zstd.parquet": "large",
  "orders.snappy.parquet": "large",
};

for (const [name, cell] of Object.entries(FIXTURES)) {
  browserTest(`the workbench opens ${name}`, async ({ page, url }) => {
    await openData(page, url, name, formatFixture(name));
    await answer(page, /[45] rows and \d+ columns/);
    assert.ok((await tableRows(page, "The rows"))[0].includes(cell));
    if (name.startsWith("survey")) await page.getByText("Do you agree?").waitFor();
  });
}
