import assert from "node:assert/strict";
import { browserTest } from "../support/browser.mjs";
import * as user from "./workbench.mjs";

const { answer, step, tableRows } = user;
const csv = (header, line) => [header, ...Array.from({ length: 36 }, (_, row) => line(row))].join("\n");
const SPECIES = ["Gentoo", "Adelie", "Chinstrap"];

async function predictFile({ page, url }, first, formula, second) {
  await user.openModel(page, url, "first.csv", first, formula);
  await step(page, "Predict");
  await page.getByText("Another file").click();
  await user.giveFile(page, "second.csv", second);
}

async function exportedRows(page, separator = ",") {
  const lines = (await user.downloaded(page, "Download predictions")).toString().trimEnd().split("\r\n");
  return lines.slice(1).map((line) => line.split(separator).map((cell) => cell.replace(/^"|"$/g, "")));
}

browserTest("cells that are only passed through leave as they came, from either file", async (context) => {
  const { page } = context;
  const passed = (row) => [
    `${900719925474099301n + 7n * BigInt(row)}`,
    `0${8791 + row}`,
    "1.50",
    "31/01/2024",
    "n/a",
    `${row}.0`,
  ];
  const header = "customer,zip,price,day,note,x";
  const first = csv(`${header},y`, (row) => [...passed(row), 2 * row + (row % 3)].join());
  const all = Array.from({ length: 36 }, (_, row) => [...passed(row)]);
  await predictFile(context, first, "y ~ x", [header, ...all.slice(0, 5)].join("\n"));
  await answer(page, /All 5 rows/);
  const passedCells = async () => (await exportedRows(page)).map((cells) => cells.slice(0, 6));
  assert.deepEqual(await passedCells(), all.slice(0, 5));
  await page.getByText("Every row of the data").click();
  await answer(page, /All 36 rows/);
  assert.deepEqual(await passedCells(), all);
});

browserTest("each row of a second file comes out in its place, with its number", async (context) => {
  const first = csv("species,y", (row) => `${SPECIES[row % 3]},${100 * (1 + (row % 3)) + (row % 2)}`);
  await predictFile(context, first, "y ~ species", "species\nGentoo\nEmperor\n\nAdelie\nChinstrap\n");
  await answer(context.page, /3 of 5 rows/);
  const rows = await exportedRows(context.page);
  assert.deepEqual(
    rows.map(([species, row, expected]) => [species, row, expected && Math.round(expected / 100)]),
    [
      ["Gentoo", "1", 1],
      ["Emperor", "2", ""],
      ["", "3", ""],
      ["Adelie", "4", 2],
      ["Chinstrap", "5", 3],
    ],
  );
});

browserTest("a second file has the first one's decimal mark, spellings and unit", async (context) => {
  const { page } = context;
  const first = csv("plan;mass;load;y", (row) => {
    const mass = 3000 + 100 * row;
    return `${["Basic", "Plus", "Basic", "basic"][row % 4]};${(mass / 1000).toFixed(3)};${10 + (row % 7)} kg;${mass / 100},${row % 3}`;
  });
  await predictFile(
    context,
    first,
    "y ~ plan + mass + load",
    "plan;mass;load\nbasic;5.200;12 kg\nPlus;4.000;5000 g\nPlus;4.000;11 kg\n",
  );
  await answer(page, /2 of 3 rows/);
  await page.getByText(/"5000 g" in row 2 cannot be read as a number in kg/).waitFor();
  assert.deepEqual((await tableRows(page, "Predictions of"))[0].slice(-3), ["Basic", "5200", "12"]);
  const [one, two] = await exportedRows(page, ";");
  assert.deepEqual(
    [one.slice(0, 4), two.slice(0, 5)],
    [
      ["basic", "5.200", "12 kg", "1"],
      ["Plus", "4.000", "5000 g", "2", ""],
    ],
  );
  assert.match(one[4], /^5[12],\d+$/);
});
