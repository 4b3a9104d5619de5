import assert from "node:assert/strict";
import { mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { READ_LIMITS } from "credence";
import { browserTest } from "../support/browser.mjs";
import * as user from "./workbench.mjs";

const { answer, button, choose, step, tableRows } = user;
const lines = (header, count, line) => [header, ...Array.from({ length: count }, (_, row) => line(row))].join("\n");
const wiggle = (row) => Math.sin(row * row + 1).toFixed(2);

browserTest("a stray cell, a missing code and ambiguous dates are each put to the user", async ({ page, url }) => {
  const csv = lines(
    "day,weight,level",
    40,
    (row) =>
      `0${(row % 9) + 1}/0${(row % 7) + 1}/2024,${row === 6 ? "12kg" : row},${row % 10 === 3 ? -99.99 : wiggle(row)}`,
  );
  await user.openData(page, url, "log.csv", csv);
  const doubt = (text) => page.getByRole("listitem").filter({ hasText: text });
  await doubt("weight holds numbers, apart from “12kg” in row 7")
    .getByRole("button", { name: "Treat as missing" })
    .click();
  await answer(page, /1 missing cell in 1 column/);
  await doubt("−99.99 appears 4 times in level").getByRole("button", { name: "Treat as missing" }).click();
  await answer(page, /5 missing cells in 2 columns/);
  await page
    .getByRole("list", { name: "Questions" })
    .getByRole("button", { name: /month first/i })
    .click();
  await page.getByRole("list", { name: "Questions" }).waitFor({ state: "detached" });
  assert.equal((await tableRows(page, "The rows"))[7][1], "2024-08-01");

  await page.getByLabel("Codes for missing in weight").fill("0; 1");
  await answer(page, /7 missing cells/);
  await button(page, "Clear all corrections").click();
  await answer(page, /no missing cells/);
});

browserTest("the header, the separator and a type can be corrected", async ({ page, url }) => {
  await user.openData(
    page,
    url,
    "t.txt",
    lines("a;b", 5, (row) => `${row};${2 * row}`),
  );
  await choose(page, "Type of a", "Category");
  await page.getByText("5 levels: 0, 1, 2").waitFor();
  await page.getByText("Correct the separator").click();
  await choose(page, "The first row holds", "Data");
  await answer(page, /6 rows and 2 columns/);
  await choose(page, "Separator", "Comma");
  await answer(page, /6 rows and 1 column/);
});

browserTest("a table can be pasted or dropped", async ({ page, url }) => {
  await user.visit(page, url);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "x\ty\n1\t2\n3\t4\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await answer(page, /Pasted table has 2 rows and 2 columns/);
  await step(page, "Compare");
  await page.goBack();
  await answer(page, /Pasted table has 2 rows/);
  await step(page, "Model");
  await answer(page, /Choose the column/);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["x,y\n1,2\n3,4\n5,7\n"], "dropped.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await answer(page, /dropped\.csv has 3 rows/);
});

browserTest(
  "a file past the limit, or one that is no table, is refused and the project stays",
  async ({ page, url, t }) => {
    await user.openData(page, url, "mine.csv", "x,y\n1,2\n3,4\n");
    const folder = await mkdtemp(join(tmpdir(), "credence-"));
    t.after(() => rm(folder, { recursive: true }));
    const sparse = await open(join(folder, "huge.csv"), "w");
    await sparse.truncate(READ_LIMITS.bytes + 1);
    await sparse.close();
    await page.locator("input[type=file]").setInputFiles(join(folder, "huge.csv"));
    await page.getByRole("alert").getByText("huge.csv is 1,001 MB, past the limit of 1,000 MB").waitFor();
    await user.giveFile(page, "empty.csv", "");
    await page.getByRole("alert").getByText(/empty/).waitFor();
    await answer(page, /mine\.csv has 2 rows/);
  },
);

browserTest("names and cells stay text, in the page and in an export", async ({ page, url }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const levels = ["=1+1", "<b>bold</b>"];
  const csv = lines(
    `${markup},@cmd,constructor,__proto__`,
    30,
    (row) => `${wiggle(row)},${levels[row % 2]},${row % 7},${"ab"[+(row % 3 === 0)]}`,
  );
  await user.openData(page, url, "<i>file.csv", csv);
  const hasNoMarkup = async () =>
    assert.equal(await page.locator("main :is(img, i), main b:text-is('bold')").count(), 0);
  assert.equal((await tableRows(page, "The columns"))[0][0], markup);
  await hasNoMarkup();

  await step(page, "Model");
  await choose(page, "Response: what to predict", markup);
  await button(page, "All predictors").click();
  await choose(page, "Reference level of __proto__", "b");
  await page.getByRole("rowheader", { name: "__proto__: a" }).waitFor();
  await hasNoMarkup();

  await step(page, "Predict");
  await page.getByLabel("constructor in scenario 1").fill("3");
  await page.getByLabel("Every row of the data").check();
  await answer(page, /All 30 rows were predicted/);
  await hasNoMarkup();
  const exported = (await user.downloaded(page, "Download predictions")).toString();
  assert.match(exported, /"'@cmd".*"'=1\+1"/s);
  assert.doesNotMatch(exported, /(^|,)"?[=@]/m);
});

browserTest("a long read shows progress, can be cancelled, and can be run again", async ({ page, url }) => {
  await user.visit(page, url);
  // The reader's code is held back, so that the read lasts until the test lets it go on.
  const { promise: released, resolve: release } = deferred();
  await page.context().route("**/*.wasm", (route) => released.then(() => route.continue()).catch(() => {}));
  await page.reload();
  await user.giveFile(
    page,
    "slow.csv",
    lines("x,y", 100, (row) => `${row},${wiggle(row)}`),
  );
  await page.getByRole("progressbar").waitFor();
  await button(page, "Cancel").click();
  await page.getByText("Cancelled.").waitFor();
  release();
  await button(page, "Run again").click();
  await answer(page, /slow\.csv has 100 rows/);
});

function deferred() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

browserTest("a file that cannot be read as guessed can still be opened and corrected", async ({ page, url }) => {
  await user.visit(page, url);
  await user.giveFile(
    page,
    "ragged.csv",
    lines("name,size", 30, (row) => (row === 15 ? "a,b,c,4" : `n${row},${row}`)),
  );
  await page.getByRole("alert").getByText("Line 17 has 4 cells").waitFor();
  await button(page, "Open it anyway, and say how to read it").click();
  await choose(page, "Separator", "Semicolon");
  await answer(page, /ragged\.csv has 3\d rows and 1 column/);
});

browserTest("ticked answers, a level NA, two-digit years and totals are put to the user", async ({ page, url }) => {
  const region = (row) => (row === 20 ? "Total" : ["EMEA", "NA", "APAC"][row % 3]);
  const csv = lines("region,rooms,born,agree", 40, (row) =>
    [
      region(row),
      `"${["1", "1,2", "3", "2,3", "2"][row % 5]}"`,
      `13/05/${35 + (row % 10)}`,
      [98, 99][row] ?? 1 + (row % 5),
    ].join(),
  );
  await user.openData(page, url, "survey.csv", csv);
  const questions = page.getByRole("list", { name: "Questions" });
  for (const [doubt, choice] of [
    ['a label such as "Total"', "Leave out totals"],
    ['"NA" was read as missing', "Keep as a level"],
    ['"1,2" is ambiguous', "1 and 2 (ticked answers)"],
    ["two digits", "1935 to 1944"],
    ["99 appears", "Treat as missing"],
    ["98 appears", "Keep as a number"],
  ]) {
    const item = questions.getByRole("listitem").filter({ hasText: doubt });
    await item.getByRole("button", { name: choice }).click();
    await item.waitFor({ state: "detached" });
  }
  await user.saved(page);
  await page.reload();
  await answer(page, /39 rows and 4 columns, with 1 missing cell/);
  assert.equal(await questions.count(), 0);
  assert.deepEqual((await tableRows(page, "The rows"))[1], ["2", "NA", "1,2", "1936-05-13", ""]);
});

browserTest("NA can be made a level of any category", async ({ page, url }) => {
  await user.openData(page, url, "sales.csv", "area,y\nEurope,1\nNA,2\nAsia,3\n");
  await answer(page, /1 missing cell/);
  await page.getByText("Keep NA as a level").click();
  await page.getByLabel("NA is a level of area").check();
  await answer(page, /no missing cells/);
  await page.getByLabel("NA is a level of area").uncheck();
  await answer(page, /1 missing cell/);
});
