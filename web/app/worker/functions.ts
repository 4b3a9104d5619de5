// What the page can call in the worker from the start. The workbench's routines are loaded on first use.
export * from "credence";
export { fitAndTest } from "./trial.ts";

/** Which argument holds a function's options, so that it can report progress and be stopped between blocks. */
export const OPTIONS_POSITION: Record<string, number> = {
  backtest: 1,
  chartCsv: 1,
  check: 2,
  checkPrior: 2,
  compare: 2,
  compareFits: 2,
  compress: 1,
  csvOf: 1,
  describe: 2,
  draws: 1,
  drawsCsv: 2,
  effect: 3,
  effects: 3,
  evaluate: 2,
  fit: 2,
  fitAndTest: 2,
  forecast: 1,
  forecastEach: 1,
  importanceSample: 1,
  influence: 2,
  joinBlob: 1,
  joinedCsv: 1,
  loo: 2,
  predict: 2,
  predictOutputs: 2,
  priorSensitivity: 2,
  readBlob: 1,
  readTable: 1,
  score: 2,
  simulate: 2,
  simulatePrior: 2,
};
