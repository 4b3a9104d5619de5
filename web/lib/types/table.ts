import type { Note } from "./common.ts";

export type ColumnType = "number" | "date" | "category";

export interface Column {
  name: string;
  type: ColumnType;
  /** NaN is missing; a date is milliseconds since 1970 UTC; a category is an index into `levels`. */
  values: Float64Array;
  levels?: string[];
  /** The first few cells that kept a mostly numeric or date column from being one. Rows count from 0. */
  strayCells?: { row: number; text: string }[];
}

export interface Table {
  rowCount: number;
  columns: Column[];
  notes: Note[];
}

export type Cell = number | string | boolean | Date | null | undefined;

/** A table, named arrays or row objects. Null is missing. */
export type Data = Table | Readonly<Record<string, ArrayLike<Cell>>> | readonly Readonly<Record<string, Cell>>[];
