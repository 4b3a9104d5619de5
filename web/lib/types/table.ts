import type { Control, Note } from "./common.ts";

export type ColumnType = "number" | "date" | "category";

export interface Column {
  name: string;
  type: ColumnType;
  /** NaN is missing; a date is milliseconds since 1970 UTC; a category is an index into `levels`. */
  values: Float64Array;
  levels?: string[];
  /** The first few cells that kept a mostly numeric or date column from being one. Rows count from 0. */
  strayCells?: { row: number; text: string }[];
  /** The type that the column would have without its stray cells. Absent while an open question keeps it text. */
  strayFrom?: "number" | "date";
  /** The setting of `readTable` that would settle the open question. `strayCells` then holds an example. */
  awaits?: "dateOrder" | "decimal";
}

export interface Table {
  rowCount: number;
  columns: Column[];
  notes: Note[];
}

export type Cell = number | string | boolean | Date | null | undefined;

/** A table, named arrays or row objects. Null is missing. */
export type Data = Table | Readonly<Record<string, ArrayLike<Cell>>> | readonly Readonly<Record<string, Cell>>[];

export type DecimalMark = "." | ",";
export type DateOrder = "day-first" | "month-first";
export type MissingCodes = readonly (string | number)[];

/** Corrections to what `readTable` understood. Plain data: store it with the bytes to get the same table again. */
export interface ReadSettings {
  /** The file's name. The format is told from the bytes, but a name that ends in .npz must be one. */
  name?: string;
  /** Whether the table's first row holds names. Without them the columns are V1, V2 and so on. */
  header?: boolean;
  /** One character. A space stands for any run of spaces and tabs. */
  delimiter?: string;
  decimal?: DecimalMark;
  /** A sheet's name, or its position counting from 0. By default, the first that holds a table. */
  sheet?: string | number;
  /** Codes that mean "missing", beside the usual spellings: for every column, or by column name. */
  missing?: MissingCodes | Readonly<Record<string, MissingCodes>>;
  /** Types by column name. A cell that does not fit its column's type becomes missing, and a note counts them. */
  types?: Readonly<Record<string, ColumnType>>;
  /** For date columns whose own cells do not settle it, such as 01/02/2024. */
  dateOrder?: DateOrder;
  /** How many rows lie above the header or, without one, above the data. */
  skip?: number;
  /** A label that TextDecoder knows, such as "utf-8" or "windows-1252". */
  encoding?: string;
}

export interface ReadOptions extends ReadSettings, Control {}

/** Something that the file does not settle. The table's notes repeat it. */
export interface Question extends Note {
  code: "ambiguous-dates" | "ambiguous-decimal" | "ambiguous-header";
  columns: string[];
  /** To answer, read the file again with a choice's settings added. */
  choices: { label: string; settings: ReadSettings }[];
}

/** A number such as -99.99 that looks like a code for "missing". It stays a number until `missing` lists it. */
export interface SuspectedCode {
  value: number;
  count: number;
  columns: string[];
}

/** What `readTable` understood. A setting that does not apply to the format is left out. */
export interface Reading extends Pick<ReadSettings, "header" | "delimiter" | "decimal" | "skip" | "encoding"> {
  format: "text" | "xlsx" | "npz";
  sheet?: string;
  sheets?: string[];
  questions: Question[];
  suspectedMissing: SuspectedCode[];
}

/** A table that came from a file. */
export interface FileTable extends Table {
  reading: Reading;
}
