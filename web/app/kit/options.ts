import * as format from "./format.ts";

const LEVELS = [0.5, 0.8, 0.9, 0.95, 0.99];

export const optionsOf = (values: readonly string[]) => values.map((value) => ({ value, label: value }));

/** The usual probabilities inside an interval, and the chosen one. */
export const levelOptions = (chosen: number) =>
  [...new Set([...LEVELS, chosen])].map((value) => ({ value, label: `${format.significant(100 * value, 4)}%` }));
