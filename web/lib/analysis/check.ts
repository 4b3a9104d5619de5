import { selectRows } from "../data/select-rows.ts";
import { toTable } from "../data/to-table.ts";
import { CredenceError } from "../errors.ts";
import { simulate, simulatePrior } from "../regression/draws.ts";
import { describe } from "../regression/fit.ts";
import { evaluate } from "../regression/predict.ts";
import { stateOf } from "../regression/state.ts";
import { run } from "../runtime/run.ts";
import type { Checks, Overlay, Score } from "../types/analysis.ts";
import type { Fit, ModelOptions } from "../types/fit.ts";
import type { Evaluation, PredictOptions, SimulateOptions } from "../types/posterior.ts";
import type { Data, Table } from "../types/table.ts";
import { CHECKED_ROWS, sampleRows, usedRows } from "./rows.ts";

const SIMULATED_SETS = 50;

/** How well a fit predicts the rows whose response is known. On held-out rows it measures real prediction. */
export async function score(fit: Fit, data: Data, options: PredictOptions = {}): Promise<Score> {
  return scoreEvaluation(fit, await evaluate(fit, data, options));
}

/** `score` for rows that `evaluate` has already predicted. */
export async function scoreEvaluation(fit: Fit, evaluation: Evaluation): Promise<Score> {
  stateOf(fit);
  const { observed, logDensity, mean, lower, upper } = evaluation ?? {};
  if (![observed, logDensity, mean, lower, upper].every((part) => part?.length >= 0 && part.length === mean.length)) {
    throw new CredenceError("invalid-option", "Expected the result of evaluate(), awaited and whole.");
  }
  return run("regression", "scoreOutcomes", { family: fit.family, outcomes: evaluation });
}

type CheckOptions = Omit<SimulateOptions, "count">;

/** As in wasm/diagnostics/neighbours.hpp. */
interface Neighbours {
  column?: string;
  rows: Float64Array;
}

async function replicate(fit: Fit, table: Table, { seed, ...control }: CheckOptions) {
  const outcomes = await evaluate(fit, table, control);
  const { observations } = await simulate(fit, table, { ...control, seed, count: SIMULATED_SETS });
  return { table, outcomes, observed: outcomes.observed, simulated: observations };
}

/** Sets the data beside what the fit simulates, and says where they differ. A large table is sampled first. */
export async function check(fit: Fit, data: Data, options: CheckOptions = {}): Promise<Checks> {
  const { recipe } = stateOf(fit);
  const table = toTable(data);
  const rows = await sampleRows(fit, table);
  const { outcomes, ...sample } = await replicate(fit, selectRows(table, rows), options);
  const isThinned = rows.length === CHECKED_ROWS;
  const search = { table, sample: sample.table, recipe };
  const neighbours = [];
  for (const found of isThinned ? await run<Neighbours[]>("analysis", "findNeighbours", search) : []) {
    neighbours.push({ column: found.column, ...(await replicate(fit, selectRows(table, found.rows), options)) });
  }
  return run("analysis", "checkOutcomes", {
    evaluated: { family: fit.family, outcomes },
    rows,
    latentSd: outcomes.latentSd,
    recipe,
    sample,
    neighbours,
    rowCount: isThinned ? table.rowCount : rows.length,
  });
}

/** The distribution of the response beside those of data sets drawn from the prior, before any fitting. */
export async function checkPrior(
  data: Data,
  formula: string,
  options: ModelOptions & SimulateOptions = {},
): Promise<Overlay> {
  const table = toTable(data);
  const { count, seed, ...modelOptions } = options;
  const model = await describe(table, formula, { ...modelOptions, prior: { ...options.prior, widen: false } });
  const rows = await usedRows([model], table, CHECKED_ROWS);
  const { observations } = await simulatePrior(table, formula, { ...options, at: selectRows(table, rows) });
  return run("analysis", "priorOverlay", {
    table,
    response: model.response.name,
    options: { family: model.family, event: model.response.event },
    rows,
    simulated: observations,
  });
}
