// The unwidened default prior, against the balanced experiment written out row by row.
import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, fit } from "credence";
import { mean, near, randomSource, range, sum } from "../support/examples.mjs";

const FIXED = { prior: { widen: false } };

const { normal, uniform, binomial, count } = randomSource(11);
// Unbalanced, with every variable related to the others.
const data = range(36).map((i) => {
  const g = i < 22 ? "a" : i < 33 ? "b" : "c";
  const x = Math.exp(0.5 * normal() + i / 30);
  const [n, time] = [1 + Math.floor(x * 6 * uniform()), 0.2 + x * uniform()];
  const [h, z, flag] = [i % 4 === 0 || i > 30 ? "q" : "p", x + normal() + 3, i % 7 === 0 || x > 3 ? 12 : 5];
  return { g, h, x, z, flag, n, time, y: x + normal(), k: binomial(n, 0.4), events: count(2 * time) };
});

/** Every combination of the variables' values, each with its probability. */
function balancedGrid(variables, weightOf) {
  const total = sum(data.map(weightOf));
  let grid = [{ weight: 1 }];
  for (const name of variables) {
    const distinct = [...new Set(data.map((row) => row[name]))];
    const margin =
      typeof distinct[0] === "string" || distinct.length === 2
        ? distinct.map((value) => [value, 1 / distinct.length])
        : data.map((row) => [row[name], weightOf(row) / total]);
    grid = grid.flatMap((cell) =>
      margin.map(([value, share]) => ({ ...cell, [name]: value, weight: cell.weight * share })),
    );
  }
  return grid;
}

/** The inverse and log determinant of a positive definite matrix, by Gauss-Jordan elimination. */
function invert(matrix) {
  const size = matrix.length;
  let rows = matrix.map((row, i) => [...row, ...range(size).map((j) => Number(i === j))]);
  let logDeterminant = 0;
  for (const k of range(size)) {
    logDeterminant += Math.log(rows[k][k]);
    const pivot = rows[k].map((value) => value / rows[k][k]);
    rows = rows.map((row, i) => (i === k ? pivot : row.map((value, j) => value - row[k] * pivot[j])));
  }
  return { inverse: rows.map((row) => row.slice(size)), logDeterminant };
}

const quadraticForm = (left, matrix, right) => sum(left.map((a, i) => a * sum(right.map((b, j) => matrix[i][j] * b))));

/** The slopes' prior covariance where s = 1, and a function that centres a row's columns on their balanced means. */
function bruteForcePrior(variables, columnsOf, weightOf) {
  const grid = balancedGrid(variables, weightOf).map((cell) => ({ weight: cell.weight, columns: columnsOf(cell) }));
  const expect = (of) => sum(grid.map(({ weight, columns }) => weight * of(columns)));
  const means = grid[0].columns.map((_, j) => expect((columns) => columns[j]));
  const spread = means.map((a, i) => means.map((b, j) => expect((columns) => (columns[i] - a) * (columns[j] - b))));
  const shrinkage = Math.min(1, 9 / means.length);
  return {
    covariance: invert(spread).inverse.map((row) => row.map((value) => shrinkage * value)),
    centred: (row) => columnsOf(row).map((value, j) => value - means[j]),
  };
}

const dummies = (g) => [g === "b", g === "c"];
const times = (columns, factor) => columns.map((value) => value * factor);
const MODELS = [
  ["x + z + g", ["x", "z", "g"], ({ x, z, g }) => [x, z, ...dummies(g)]],
  ["x + I(x^2) + log(x) + h", ["x", "h"], ({ x, h }) => [x, x * x, Math.log(x), h === "q"]],
  ["flag * x", ["flag", "x"], ({ flag, x }) => [flag, x, flag * x]],
  ["x + I(x^2) + z + x:z", ["x", "z"], ({ x, z }) => [x, x * x, z, x * z]],
  ["x:z", ["x", "z"], ({ x, z }) => [x * z]],
  ["h + g:x", ["h", "g", "x"], ({ h, g, x }) => [h === "q", ...times([g === "a", ...dummies(g)], x)]],
  ["factor(flag) + flag:x", ["flag", "x"], ({ flag, x }) => [flag === 12, flag * x]],
  [
    "g * h * x",
    ["g", "h", "x"],
    ({ g, h, x }) => {
      const [levels, q] = [dummies(g), h === "q"];
      return [...levels, q, x, ...times(levels, q), ...times(levels, x), q * x, ...times(levels, q * x)];
    },
  ],
];

for (const [terms, variables, columnsOf] of MODELS) {
  test(`${terms}: the evidence with known noise is that of the expanded grid's prior`, async () => {
    const { covariance, centred } = bruteForcePrior(variables, columnsOf, () => 1);
    const deviations = data.map(({ y }) => y - mean(data.map((row) => row.y)));
    const variance = sum(deviations.map((value) => value ** 2)) / (data.length - 1);
    const rows = data.map(centred);
    const { inverse, logDeterminant } = invert(
      rows.map((a, i) => rows.map((b, j) => variance * (2.5 ** 2 + quadraticForm(a, covariance, b)) + Number(i === j))),
    );
    const want =
      -(data.length * Math.log(2 * Math.PI) + logDeterminant + quadraticForm(deviations, inverse, deviations)) / 2;
    near((await fit(data, `y ~ ${terms}`, { ...FIXED, noiseVariance: 1 })).evidence.value, want, 1e-7);
  });

  test(`${terms}: a row counts for its trials, or its exposure`, async () => {
    for (const [formula, weightOf] of [
      [`cbind(k, n - k) ~ ${terms}`, ({ n }) => n],
      [`events ~ ${terms} + offset(log(time))`, ({ time }) => time],
    ]) {
      const { covariance } = bruteForcePrior(variables, columnsOf, weightOf);
      const [, ...slopes] = (await describe(data, formula, FIXED)).priors;
      assert.equal(slopes.length, covariance.length);
      for (const [j, { sd }] of slopes.entries()) near(sd / Math.sqrt(covariance[j][j]), 1, 1e-8);
    }
  });
}
