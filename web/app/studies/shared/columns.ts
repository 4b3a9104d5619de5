import type { Column, Matrix, Table } from "credence";

export function columnOf(table: Table, name: string): Column {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (!column) throw new Error(`The table has no column ${name}.`);
  return column;
}

export function labelsOf(table: Table, name: string): string[] {
  const { values, levels = [] } = columnOf(table, name);
  return Array.from(values, (code) => levels[code] ?? "");
}

export function tableOf(columns: Record<string, ArrayLike<number>>): Table {
  const made = Object.entries(columns).map(
    ([name, values]): Column => ({ name, type: "number", values: Float64Array.from(values) }),
  );
  return { rowCount: made[0]?.values.length ?? 0, columns: made, notes: [] };
}

export const rowsWhere = <T>(items: readonly T[], keep: (item: T) => boolean): number[] =>
  items.flatMap((item, row) => (keep(item) ? [row] : []));

export const pick = <T>(values: ArrayLike<T>, rows: readonly number[]): T[] => rows.map((row) => values[row] as T);

export const matrixColumn = ({ rows, values }: Matrix, column: number): Float64Array =>
  values.subarray(column * rows, (column + 1) * rows);

export const evenSteps = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, step) => from + ((to - from) * step) / (count - 1));

export const logSteps = (from: number, to: number, count: number): number[] =>
  evenSteps(Math.log10(from), Math.log10(to), count).map((power) => 10 ** power);

/** The item with the largest `key`; the first of equals. */
export const best = <T>(items: readonly T[], key: (item: T) => number): T =>
  items.reduce((leader, item) => (key(item) > key(leader) ? item : leader));
