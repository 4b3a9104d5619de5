// Everything the page can call in the worker: the library, and any longer routines built on it.
export * from "credence";
export { csvWith, profileColumns, readBlob } from "../workbench/analysis/routines.ts";
export { gzip } from "../workbench/project/gzip.ts";
export { fitAndTest } from "./trial.ts";

/** Which argument holds a function's options, so that it can report progress and be stopped between blocks. */
export const OPTIONS_POSITION: Record<string, number> = {
  backtest: 1,
  check: 2,
  checkPrior: 2,
  compare: 2,
  describe: 2,
  draws: 1,
  effect: 3,
  evaluate: 2,
  fit: 2,
  fitAndTest: 2,
  forecast: 1,
  importanceSample: 1,
  loo: 2,
  predict: 2,
  priorSensitivity: 2,
  readBlob: 1,
  readTable: 1,
  score: 2,
  simulate: 2,
  simulatePrior: 2,
};
