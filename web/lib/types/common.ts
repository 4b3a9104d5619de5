/** Something to know about a result. The message says what happened and what to do. */
export interface Note {
  code: string;
  message: string;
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
