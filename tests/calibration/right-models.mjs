// Tables whose model is right, in the guises that could pass for dependent rows.
import { randomSource, range } from "../support/examples.mjs";
import { problem } from "../support/regressions.mjs";

const DAY = 86_400_000;

/** Identifiers, labels, dates and measurements that have nothing to do with the response. */
function withIdleColumns(rows, copies, seed) {
  const { uniform } = randomSource(-seed);
  const pick = (count) => Math.floor(count * uniform());
  return rows.map((row, i) => {
    const idle = range(copies).flatMap((k) => [
      [`subject${k}`, Math.floor(i / (2 + k))],
      [`site${k}`, `s${pick(5 + 3 * k)}`],
      [`age${k}`, 20 + pick(50)],
      [`rare${k}`, Math.floor(-2 * Math.log(uniform()))],
      [`seen${k}`, new Date(DAY * pick(400))],
    ]);
    return { ...row, ...Object.fromEntries(idle) };
  });
}

const numbered = (rows) => rows.map((row, i) => ({ id: i + 1, ...row }));
const byColumns =
  (...names) =>
  (rows) =>
    numbered(
      rows.toSorted((a, b) => names.map((name) => (a[name] > b[name]) - (a[name] < b[name])).find(Boolean) ?? 0),
    );

export const LAYOUTS = {
  "5 unused columns": (rows, seed) => withIdleColumns(rows, 1, seed),
  "100 unused columns": (rows, seed) => withIdleColumns(rows, 20, seed),
  "sorted by a predictor": (rows, seed) => withIdleColumns(byColumns("x")(rows), 1, seed),
  "sorted by the response": (rows, seed) => byColumns("y")(withIdleColumns(rows, 1, seed)),
  "sorted by a group, then the response": (rows, seed) => byColumns("age0", "y")(withIdleColumns(rows, 1, seed)),
};

export function rightModel(family, layout, rows, seed) {
  const { data, response } = problem(family, rows, seed);
  return { data: LAYOUTS[layout](data, seed), formula: `${response} ~ x + g` };
}
