import { toTable } from "../data/to-table.ts";
import { checkOptions, controlRules, probability } from "../options.ts";
import { run } from "../runtime/run.ts";
import type { Matrix } from "../types/common.ts";
import type { Fit } from "../types/fit.ts";
import type { Evaluation, Prediction, PredictOptions } from "../types/posterior.ts";
import type { Data } from "../types/table.ts";
import { stateOf } from "./state.ts";

/** In the order of `RowPrediction`, in wasm/regression/predict.hpp. */
const PREDICTED = ["mean", "latentSd", "meanLower", "meanUpper", "mcse", "sd", "lower", "upper"];
const EVALUATED = [...PREDICTED, "observed", "logDensity"];

async function predictColumns<Result>(fit: Fit, data: Data, options: PredictOptions, names: string[]): Promise<Result> {
  checkOptions(options, { level: probability, ...controlRules });
  const input = {
    state: stateOf(fit),
    data: toTable(data),
    level: options.level,
    withResponse: names === EVALUATED,
    logWeightSd: fit.diagnostics.logWeightSd,
  };
  const { table, ...rest } = await run<{ table: Matrix }>("regression", "predict", input, options);
  const columns = names.map((name, j) => [name, table.values.slice(j * table.rows, (j + 1) * table.rows)]);
  return { ...Object.fromEntries(columns), ...rest };
}

/** The expected response and a new observation for each row, with intervals. */
export function predict(fit: Fit, data: Data, options: PredictOptions = {}): Promise<Prediction> {
  return predictColumns(fit, data, options, PREDICTED);
}

/** `predict` for rows whose response is known, with each observation and its log predictive density. */
export function evaluate(fit: Fit, data: Data, options: PredictOptions = {}): Promise<Evaluation> {
  return predictColumns(fit, data, options, EVALUATED);
}
