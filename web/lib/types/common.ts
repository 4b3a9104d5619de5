import type { ModelOptions } from "./fit.ts";

/** A change of model that answers a failed check: `fit(data, fit.formula, { ...fit.settings, ...options })`. */
export interface Remedy {
  /** What the new model has, to follow "Try": "extra zeros". */
  label: string;
  /** Each replaces the option of its name whole. `prior` is emptied when the coefficients change their units. */
  options: Pick<ModelOptions, "family" | "zeros" | "parts" | "prior">;
}

/** Something to know about a result. The message says what happened and what to do. */
export interface Note {
  code: string;
  message: string;
  remedy?: Remedy;
}

export interface Progress {
  /** What is being done, in words fit to show. */
  stage: string;
  /** How much of this stage is done, from 0 to 1. */
  fraction: number;
}

/** Accepted by every function that can take long. */
export interface Control {
  /** Aborting rejects the call with a CredenceError whose code is "cancelled". */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** The most cores to use; by default, all of them up to 8. It never changes a result. */
  workers?: number;
}

export interface Matrix {
  rows: number;
  columns: number;
  /** Column by column. */
  values: Float64Array;
}
