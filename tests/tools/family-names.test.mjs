import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { families } from "credence";
import { familiesIn, familyNameProblems } from "../../scripts/lib/family-names.mjs";

test("lint knows every family of the registry", async () => {
  const folder = new URL("../../wasm/families/", import.meta.url);
  const found = readdirSync(folder).flatMap((file) => familiesIn(readFileSync(new URL(file, folder), "utf8")));
  assert.deepEqual(found.sort(), (await families()).map(({ name }) => name).sort());
});

const cases = [
  ["web/lib/analysis/a.ts", 'const isCount = fit.family === "poisson";', 1],
  ["web/app/report/a.tsx", 'const WORDS = {\n  poisson: "rate",\n  student: "mean" };', 2],
  ["web/app/report/b.ts", "const word = WORDS.poisson;", 1],
  ["web/app/studies/co2/Findings.tsx", "const family = `poisson`;", 1],
  ["web/app/report/c.ts", '/** For "poisson". */\nconst text = "Ask a student: any will do.";', 0],
  ["web/app/studies/co2/model.ts", 'const options = { family: "poisson" };', 0],
  ["web/app/workbench/start/examples.ts", 'const options = { family: "student" };', 0],
  ["web/lib/types/fit.ts", 'type Proposal = "student";\ntype Family = "poisson";', 1],
  ["tests/lib/a.test.mjs", 'const family = "poisson";', 0],
];

for (const [file, text, count] of cases) {
  test(`the check for families' names finds ${count} in ${file}`, () => {
    assert.equal(familyNameProblems(file, text, ["poisson", "student"]).length, count);
  });
}
