import { CredenceError } from "../errors.ts";
import { stateOf } from "../regression/state.ts";
import { run } from "../runtime/run.ts";
import type { BackTransformed } from "../types/analysis.ts";
import type { Fit } from "../types/fit.ts";
import type { Prediction } from "../types/posterior.ts";

/** A prediction from a model of log(y), or of another `response.transform`, in the units of y. */
export async function backTransform(fit: Fit, prediction: Prediction): Promise<BackTransformed> {
  const { transform } = stateOf(fit).recipe;
  if (!transform) throw new CredenceError("invalid-fit", `${fit.response.name} has no transform that can be undone.`);
  const { mean, latentSd, meanLower, meanUpper, lower, upper } = prediction ?? {};
  const parts = { mean, latentSd, meanLower, meanUpper, lower, upper };
  if (!Object.values(parts).every((part) => part?.length >= 0 && part.length === mean?.length)) {
    throw new CredenceError("invalid-option", "Expected the result of predict(), awaited and whole.");
  }
  return run("analysis", "backTransform", { transform, ...parts });
}
