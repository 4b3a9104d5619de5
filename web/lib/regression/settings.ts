import { toTable } from "../data/to-table.ts";
import { CredenceError } from "../errors.ts";
import { each, finite, numberWhere, oneOf, positive, type Rules, rule, shape, wholeNumber } from "../options.ts";
import type { ModelOptions } from "../types/fit.ts";
import type { Data } from "../types/table.ts";

export const DEFAULT_SEED = 1;
export const MOST_DRAWS = 2_000_000;

const normal = shape({ mean: finite, sd: positive }, "sd");
const exponential = shape({ mean: positive }, "mean");
const level = rule("a level: a string, number or boolean", (value) =>
  ["string", "number", "boolean"].includes(typeof value),
);

export const modelRules: Rules = {
  family: oneOf("gaussian", "bernoulli", "binomial", "poisson", "negbinomial"),
  prior: shape({
    variance: positive,
    terms: each(normal),
    intercept: normal,
    sigma: exponential,
    overdispersion: exponential,
    scale: positive,
    widen: rule("true or false", (value) => typeof value === "boolean"),
  }),
  noiseVariance: positive,
  event: level,
  references: each(level),
};

export const fitRules: Rules = {
  ...modelRules,
  method: oneOf("auto", "laplace", "importance", "nuts"),
  proposal: shape(
    {
      kind: oneOf("prior", "laplace", "student"),
      scale: positive,
      degrees: numberWhere("from 1 to 10,000", (value) => value >= 1 && value <= 10_000),
    },
    "kind",
  ),
  draws: wholeNumber(50, MOST_DRAWS),
  seed: finite,
};

/** A model as the core takes it: `ModelInput` in wasm/regression/prepare.hpp. */
export function modelInput(data: Data, formula: string, options: ModelOptions): object {
  if (typeof formula !== "string") {
    throw new CredenceError("invalid-formula", 'The formula must be a string, such as "y ~ x".');
  }
  const { prior = {}, noiseVariance, references = {} } = options;
  return {
    data: toTable(data),
    formula,
    design: {
      family: options.family ?? (noiseVariance === undefined ? undefined : "gaussian"),
      event: options.event?.toString(),
      references: Object.entries(references).map(([column, name]) => ({ column, level: String(name) })),
    },
    prior: {
      ...prior,
      terms: Object.entries(prior.terms ?? {}).map(([name, term]) => ({ name, ...term })),
      sigma: prior.sigma?.mean,
      overdispersion: prior.overdispersion?.mean,
      noiseVariance,
    },
  };
}
