import type { DecimalMark, ReadOptions } from "../types/table.ts";

/** Some of the rows below a file's header, with their cells as they are written. */
export interface WrittenRows {
  names: string[];
  decimal: DecimalMark;
  /** `row` is the row's place in the table. A blank row, or one that was left out, may have none. */
  rows: { cells: string[]; row?: number }[];
}

/** A symbol, so that the request passes through every format's reader without being one of its options. */
export const TAKE_WRITTEN = Symbol("take the written rows");

export interface TextOptions extends ReadOptions {
  [TAKE_WRITTEN]?: (written: WrittenRows) => void;
}
