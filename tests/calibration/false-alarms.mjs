// How often `check` finds fault with a right model. Arguments: the tables for each family, layout and size; the sizes.
import { check, fit, toTable } from "credence";
import { codesOf } from "../support/examples.mjs";
import { FAMILIES } from "../support/regressions.mjs";
import { LAYOUTS, rightModel } from "./right-models.mjs";

const [repeats = 40, ...given] = process.argv.slice(2).map(Number);
const sizes = given.length > 0 ? given : [30, 150, 600];
const tallies = {};
let seed = 0;
for (const family of FAMILIES) {
  for (const layout of Object.keys(LAYOUTS)) {
    for (const rows of sizes.flatMap((size) => Array(repeats).fill(size))) {
      const { data, formula } = rightModel(family, layout, rows, ++seed * 7919);
      const table = toTable(data);
      const codes = codesOf(await check(await fit(table, formula, { family, workers: 1 }), table, { workers: 1 }));
      for (const key of [family, layout, `${rows} rows`, "all"]) {
        tallies[key] ??= { tables: 0, "any note": 0 };
        for (const code of ["tables", ...new Set(codes), ...(codes.length > 0 ? ["any note"] : [])]) {
          tallies[key][code] = (tallies[key][code] ?? 0) + 1;
        }
      }
    }
  }
}
console.table(tallies);
