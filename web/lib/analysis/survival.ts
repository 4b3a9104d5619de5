import { toTable } from "../data/to-table.ts";
import { checkOptions, controlRules, probability, text } from "../options.ts";
import { stateOf } from "../regression/state.ts";
import { run } from "../runtime/run.ts";
import type { Survival } from "../types/analysis.ts";
import type { Fit } from "../types/fit.ts";
import type { PredictOptions } from "../types/posterior.ts";
import type { Data } from "../types/table.ts";

/** Fitted survival curves beside Kaplan–Meier estimates: of all rows, or of those in each group of one predictor. */
export async function survival(fit: Fit, data: Data, column?: string, options: PredictOptions = {}): Promise<Survival> {
  checkOptions({ column }, { column: text });
  checkOptions(options, { level: probability, ...controlRules });
  const input = { state: stateOf(fit), data: toTable(data), column, level: options.level, seed: fit.settings.seed };
  return { ...(column !== undefined && { column }), ...(await run<Survival>("analysis", "survival", input, options)) };
}
