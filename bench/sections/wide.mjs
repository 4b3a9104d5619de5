import * as credence from "credence";
import { generated } from "../data.mjs";
import { onOneCore, timeOnce } from "../measure.mjs";
import { duration, number, table } from "../print.mjs";

/** @typedef {import("../measure.mjs").Settings} Settings */

/** A call is cancelled after this long. */
const LIMIT_SECONDS = 8;

const shapes = [
  [50, 2],
  [1000, 10],
  [10_000, 10],
  [100_000, 10],
  [1_000_000, 10],
  [2000, 100],
  [2000, 500],
];

/** @typedef {{ data: credence.Table, model: credence.Fit, smaller: credence.Fit }} Inputs */

/** @type {Record<string, (inputs: Inputs, control: credence.Control) => unknown>} */
const calls = {
  predict: ({ model, data }, control) => credence.predict(model, data, control),
  loo: ({ model, data }, control) => credence.loo(model, data, control),
  compare: ({ model, smaller, data }, control) => credence.compare([model, smaller], data, control),
  priorSensitivity: ({ model, data }, control) => credence.priorSensitivity(model, data, control),
  check: ({ model, data }, control) => credence.check(model, data, control),
  effect: ({ model, data }, control) => credence.effect(model, data, "x1", control),
  draws: ({ model }, control) => credence.draws(model, control),
};

/**
 * @template T
 * @param {(control: credence.Control) => Promise<T> | T} work
 * @param {Settings} settings
 * @returns {Promise<{ cell: string, result?: T }>}
 */
async function attempt(work, settings, limit = LIMIT_SECONDS) {
  const control = { workers: 1, signal: AbortSignal.timeout(limit * 1e3) };
  try {
    const { result, seconds } = await timeOnce(() => work(control), settings);
    return { result, cell: duration(seconds) };
  } catch (error) {
    if (!(error instanceof credence.CredenceError)) throw error;
    return { cell: error.code === "cancelled" ? `over ${limit} s` : error.code };
  }
}

/** @param {credence.Table} data @param {credence.Family} family @param {Settings} settings */
async function timeModel(data, family, settings) {
  const fitTo = (/** @type {string} */ formula) =>
    attempt((control) => credence.fit(data, formula, { family, ...control }), settings, 4 * LIMIT_SECONDS);
  const { result: model, cell } = await fitTo("y ~ .");
  const smaller = model && (await fitTo("y ~ x1")).result;
  if (!model || !smaller) return [cell, ...Object.keys(calls).fill("")];
  const cells = [`${cell}, ${model.diagnostics.method}`];
  for (const call of Object.values(calls)) {
    cells.push((await attempt((control) => call({ data, model, smaller }, control), settings)).cell);
  }
  return cells;
}

/** @param {credence.Table} data @param {Settings} settings */
async function timeFiles(data, settings) {
  const written = await attempt(() => credence.writeCsv(data), settings);
  const bytes = new TextEncoder().encode(written.result);
  return [written.cell, (await attempt((control) => credence.readTable(bytes, control), settings)).cell];
}

/**
 * @param {string} title
 * @param {string[]} names
 * @param {number} scale
 * @param {(rows: number, columns: number) => Promise<string[]>} timeShape
 */
async function sweep(title, names, scale, timeShape) {
  const row = table(`Scaling: ${title}`, ["Rows × columns", ...names.map((name) => `\`${name}\``)]);
  // Once unprinted, so that the first row does not pay for loading the wasm.
  await timeShape(100, 2);
  for (const [rows, columns] of shapes.filter(([rows, columns]) => rows * columns <= 1e7 * scale)) {
    row([`${number(rows)} × ${columns}`, ...(await timeShape(rows, columns))]);
  }
}

/** @param {Settings} settings */
export default function run(settings) {
  return onOneCore(async () => {
    for (const family of /** @type {const} */ (["gaussian", "bernoulli"])) {
      await sweep(family, ["fit", ...Object.keys(calls)], settings.scale, (rows, columns) =>
        timeModel(generated(family, rows, columns), family, settings),
      );
    }
    await sweep("files", ["writeCsv", "readTable"], settings.scale, (rows, columns) =>
      timeFiles(generated("gaussian", rows, columns), settings),
    );
  });
}
