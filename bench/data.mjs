import { readFileSync } from "node:fs";
import { readTable, standardise } from "credence";

/** @param {string} name */
export const bundled = (name) => readTable(readFileSync(new URL(`../data/${name}.npz`, import.meta.url)));

/** @param {import("credence").Table} table @param {string} name */
export function column(table, name) {
  const found = table.columns.find((candidate) => candidate.name === name);
  if (!found) throw new Error(`There is no column ${name}.`);
  return found;
}

/** @param {Float64Array[]} predictors @param {Float64Array} y @returns {import("credence").Table} */
const tableOf = (predictors, y) => ({
  rowCount: y.length,
  columns: [...predictors, y].map((values, j) => ({ name: values === y ? "y" : `x${j + 1}`, type: "number", values })),
  notes: [],
});

/** Seeded, so that every run times the same numbers. @param {number} state */
function randomNumbers(state) {
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

/**
 * Correlated normal predictors x1, x2, ... and a response y, whose linear predictor has an sd near `signal`.
 * @param {"gaussian" | "bernoulli" | "negbinomial"} family
 * @param {number} rows
 * @param {number} columns
 */
export function generated(family, rows, columns, signal = 1) {
  const { uniform, normal } = randomNumbers(1 + rows + 7919 * columns);
  const shared = Float64Array.from({ length: rows }, normal);
  const predictors = Array.from({ length: columns }, () => shared.map((common) => 0.4 * common + normal()));
  const linear = new Float64Array(rows).fill(-0.3);
  for (const [j, values] of predictors.entries()) {
    const weight = ((j % 2 ? -signal : signal) * (0.5 + uniform())) / Math.sqrt(columns);
    for (let i = 0; i < rows; i++) linear[i] += weight * values[i];
  }
  /** @type {Record<typeof family, (eta: number) => number>} */
  const responses = {
    gaussian: (eta) => eta + normal(),
    bernoulli: (eta) => Number(uniform() < 1 / (1 + Math.exp(-eta))),
    // Geometric, the negative binomial whose overdispersion is 1.
    negbinomial: (eta) => Math.floor(-Math.log(uniform()) / Math.log1p(Math.exp(-eta - 1))),
  };
  return tableOf(predictors, linear.map(responses[family]));
}

/** Versicolor against the rest, on the 135 standardised training flowers. */
export async function irisTraining() {
  const iris = await bundled("iris");
  const [species, split] = [column(iris, "species"), column(iris, "split")];
  const training = (/** @type {Float64Array} */ values) =>
    values.filter((_, i) => split.levels?.[split.values[i]] !== "test");
  const sizes = await Promise.all(iris.columns.slice(0, 4).map(({ values }) => standardise(values, { ddof: 0 })));
  const y = training(species.values.map((level) => Number(species.levels?.[level] === "versicolor")));
  return tableOf(
    sizes.map(({ values }) => training(values)),
    y,
  );
}
