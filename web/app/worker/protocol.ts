import type { Column, Control, Note, Progress, Table } from "credence";

/** Stands for a table or a fit that the worker keeps. `value` travels only the first time. */
export interface Handle {
  handle: number;
  value?: object;
}

export interface Request {
  /** Also the handle of the result, if that is worth keeping. */
  id: number;
  name: string;
  args: unknown[];
}

export type Reply = { value: unknown; error?: undefined } | { error: Note };

export interface WorkerApi {
  call(request: Request): Promise<Reply>;
  cancel(id: number): void;
  /** Receives a large table in pieces: first without columns, then each of them. */
  keep(handle: number, table: Table): void;
  addColumn(handle: number, column: Column): void;
  release(handle: number): void;
  watchProgress(listener: (id: number, progress: Progress) => void): void;
}

/** A record of columns allows every key, and is not a set of options. */
type OptionNames<Argument> = Argument extends unknown
  ? string extends keyof Argument
    ? never
    : keyof Argument
  : never;

type OptionsOf<Export> = Export extends (...args: infer Args) => unknown ? OptionNames<Args[number]> : never;

/**
 * A signal and a listener cannot cross to the worker, so it makes its own for each call. This gives them to each of a
 * module's functions that can report progress or be stopped. Leaving one out does not compile.
 */
export type Controlled<Module> = (control: Control) => {
  [Name in keyof Module as "signal" extends OptionsOf<Module[Name]> ? Name : never]: Module[Name];
};

export const hasKey = (value: unknown, key: string): value is object =>
  typeof value === "object" && value !== null && key in value;

export const isTable = (value: unknown): value is Table => hasKey(value, "rowCount") && "columns" in value;

/** Tables and fits can be large, and are passed to call after call. */
export const isWorthKeeping = (value: unknown): value is object =>
  isTable(value) || (hasKey(value, "state") && "parameters" in value);

/** Visits each argument, and each entry of a list such as `compare`'s fits. */
export function mapArguments(args: unknown[], visit: (value: unknown) => unknown): unknown[] {
  return args.map((argument) => (Array.isArray(argument) ? argument.map(visit) : visit(argument)));
}
