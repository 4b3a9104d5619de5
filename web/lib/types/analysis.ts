import type { Control, Note } from "./common.ts";
import type { Parameter } from "./fit.ts";
import type { Loo, LooOptions } from "./posterior.ts";
import type { ColumnType } from "./table.ts";

export interface CompareOptions extends LooOptions {
  /** What `loo` gave for each fit, in their order, so that it is not computed again. */
  loos?: readonly Pick<Loo, "elpd" | "pointwise" | "weights" | "notes">[];
}

export interface Comparison {
  formula: string;
  elpd: number;
  /** This fit's elpd minus the best one's. */
  elpdDifference: number;
  differenceSe: number;
  evidence: number;
  evidenceSe: number;
  /** Under equal prior odds. */
  probability: number;
  notes: Note[];
}

/** How well a fit predicts rows whose response is known. */
export interface Score {
  rows: number;
  rmse: number;
  /** The share of observations inside the interval for a new observation. */
  coverage: number;
  meanLogDensity: number;
  /** For bernoulli: the rows whose more probable class is the true one. */
  correct?: number;
}

export interface SensitivityOptions extends Control {
  /** What to multiply the prior's sds by; ¼, ½, 1, 2 and 4 unless given. */
  scales?: readonly number[];
}

export interface Sensitivity {
  /** `scale` multiplies the sd of the fit's prior on every coefficient. */
  points: { scale: number; evidence: number; evidenceSe: number; parameters: Parameter[]; reliable: boolean }[];
  notes: Note[];
}

/** The expected response along one predictor, with the others held at typical values. */
export interface Effect {
  column: string;
  type: ColumnType;
  /** Grid values, or indices into `levels`. */
  x: Float64Array;
  levels?: string[];
  mean: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  heldAt: { column: string; value: number | string }[];
  /** The data to draw under the curve, thinned when large. Counts and measurements are moved to the held offset. */
  points: { x: Float64Array; y: Float64Array };
  /** Why `mean` is NaN, wherever it is. */
  notes: Note[];
}

/** The distribution of the response beside that of simulated data sets, as shares in common bins. */
export interface Overlay {
  /** The bins' centres. */
  x: Float64Array;
  observed: Float64Array;
  simulated: Float64Array[];
}

/** Means in bins of the fitted value, with the range that holds 95% of them if the model is right. */
export interface Bins {
  fitted: Float64Array;
  value: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
}

export interface Checks {
  overlay: Overlay;
  /** Residuals over the predictive sd, thinned when large. `rows` count from 0. */
  residuals: { rows: Float64Array; fitted: Float64Array; value: Float64Array };
  binnedResiduals: Bins;
  /** The mean observation against the mean fitted value. */
  calibration: Bins;
  /** On the rows that were checked: all of them, or 10,000 spread over a larger table. */
  score: Score;
  /** What the checks found, in plain words; empty if nothing. */
  notes: Note[];
}

export interface StandardiseOptions {
  /** The values that give the mean and sd, such as the training rows; by default, those being standardised. */
  over?: ArrayLike<number>;
  /** The sd divides by n − ddof; 1 unless given. */
  ddof?: number;
}

export interface Standardised {
  values: Float64Array;
  centre: number;
  spread: number;
}

/** Dates are in milliseconds. A statistic that does not exist, such as the mean of a category, is NaN. */
export interface ColumnSummary {
  /** The cells that are not missing. */
  count: number;
  missing: number;
  distinct: number;
  mean: number;
  sd: number;
  min: number;
  median: number;
  max: number;
  /** Whether every value is a whole number, 0 or more. */
  isCount: boolean;
  /** Up to 20 bins of equal width, by their centres; empty for a category. */
  histogram: { x: Float64Array; counts: Float64Array };
  /** The 20 commonest levels of a category, commonest first. */
  levels: { level: string; count: number }[];
}

export interface FormulaPart {
  /** As it would be typed. */
  text: string;
  columns: string[];
}

export interface FormulaOutline {
  response: FormulaPart;
  terms: FormulaPart[];
  offsets: FormulaPart[];
  hasIntercept: boolean;
}
