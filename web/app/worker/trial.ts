import { type Fit, type FitOptions, fit, type Prediction, predict, type Score, score, type Table } from "credence";

export interface Trial extends Pick<Fit, "diagnostics" | "evidence" | "notes" | "parameters"> {
  prediction: Prediction;
  scores: Score[];
}

/**
 * Fits a model, predicts the rows of `at` and scores each of `tests`, in one visit to the worker. Between two visits
 * the page would paint a frame, and a slider's chart would come a frame late.
 */
export async function fitAndTest(
  train: Table,
  formula: string,
  { level, ...options }: FitOptions & { level?: number },
  at: Table,
  tests: Table[],
): Promise<Trial> {
  const fitted = await fit(train, formula, options);
  const { signal, onProgress } = options;
  const settings = { level, signal, onProgress };
  const prediction = await predict(fitted, at, settings);
  const scores: Score[] = [];
  for (const test of tests) scores.push(await score(fitted, test, settings));
  const { diagnostics, evidence, notes, parameters } = fitted;
  return { diagnostics, evidence, notes, parameters, prediction, scores };
}
