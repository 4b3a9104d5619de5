import { CredenceError } from "../errors.ts";
import { checkOptions, controlRules } from "../options.ts";
import { run } from "../runtime/run.ts";
import type { Control } from "../types/common.ts";
import type { Fit, FitOptions, ModelDescription, ModelOptions, Parameter } from "../types/fit.ts";
import type { Data } from "../types/table.ts";
import { DEFAULT_SEED, fitRules, modelInput } from "./settings.ts";
import type { FitState } from "./state.ts";

export interface CoreDescription extends Pick<ModelDescription, "skipped" | "priors" | "notes"> {
  state: FitState;
  rowsUsed: number;
}

interface CoreFit extends CoreDescription, Pick<Fit, "ratios" | "evidence" | "diagnostics"> {
  parameters: (Omit<Parameter, "ess"> & { ess?: number })[];
}

function present(formula: string, { state, rowsUsed, skipped, priors, notes }: CoreDescription): ModelDescription {
  const { family, response, responseColumns, responseLevels, event, predictors, terms, offsets } = state.recipe;
  return {
    formula,
    family,
    response: {
      name: response,
      columns: responseColumns,
      ...(event !== undefined && { event, levels: responseLevels }),
    },
    predictors,
    terms,
    offsets,
    hasIntercept: state.recipe.hasIntercept,
    rows: { used: rowsUsed, dropped: skipped.reduce((total, { rows }) => total + rows.length, 0) },
    skipped,
    priors,
    notes,
  };
}

/** What a formula means on this data, with its priors in the user's units, without fitting it. */
export async function describe(
  data: Data,
  formula: string,
  options: ModelOptions & Control = {},
): Promise<ModelDescription> {
  checkOptions(options, { ...fitRules, ...controlRules });
  return present(formula, await run("regression", "describe", modelInput(data, formula, options), options));
}

/** Fits a Bayesian regression by the quickest method that proves itself, unless `options.method` names one. */
export async function fit(data: Data, formula: string, options: FitOptions = {}): Promise<Fit> {
  checkOptions(options, { ...fitRules, ...controlRules });
  const { signal, onProgress, workers, ...given } = options;
  const method = given.method ?? (given.proposal ? "importance" : "auto");
  if (given.proposal && method !== "importance") {
    throw new CredenceError("invalid-option", `proposal is for the method "importance", not "${method}".`);
  }
  const settings = { ...structuredClone(given), method, seed: given.seed ?? DEFAULT_SEED };
  const input = { ...modelInput(data, formula, settings), settings };
  const core = await run<CoreFit>("regression", "fit", input, { signal, onProgress, workers });
  return {
    ...present(formula, core),
    settings: { ...settings, family: core.state.recipe.family },
    parameters: core.parameters.map((parameter) => ({ ...parameter, ess: parameter.ess ?? null })),
    ratios: core.ratios,
    evidence: core.evidence,
    diagnostics: core.diagnostics,
    state: core.state,
  };
}
