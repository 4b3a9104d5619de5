import { CredenceError } from "../errors.ts";
import type { Column, Data, Table } from "../types/table.ts";
import { toColumn } from "./to-column.ts";

function refuse(message: string): never {
  throw new CredenceError("invalid-data", message);
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function isTable(data: object): data is Table {
  return "rowCount" in data && typeof data.rowCount === "number" && "columns" in data && Array.isArray(data.columns);
}

function checkColumn(column: Column, rowCount: number): void {
  if (typeof column?.name !== "string") refuse("Every column of a table needs a name.");
  const { name, type, values, levels } = column;
  if (!["number", "date", "category"].includes(type)) {
    refuse(`Column "${name}" has the type "${type}". It must be "number", "date" or "category".`);
  }
  if (!(values instanceof Float64Array)) refuse(`The values of column "${name}" must be a Float64Array.`);
  if (values.length !== rowCount) {
    refuse(`Column "${name}" has ${values.length} values, but the data have ${rowCount} rows.`);
  }
  if (type === "category" && !(Array.isArray(levels) && levels.every((level) => typeof level === "string"))) {
    refuse(`Column "${name}" is a category, so it needs levels: an array of strings.`);
  }
}

function checked(table: Table): Table {
  if (!Number.isInteger(table.rowCount) || table.rowCount < 0) refuse("A table's rowCount must be a whole number.");
  const names = new Set<string>();
  for (const column of table.columns) {
    checkColumn(column, table.rowCount);
    if (names.has(column.name)) refuse(`Two columns are named "${column.name}". Rename one.`);
    names.add(column.name);
  }
  return table;
}

/** A column of cells that has not been given a type. */
export interface Cells {
  name: string;
  cells: ArrayLike<unknown>;
}

function fromRows(rows: readonly unknown[]): Cells[] {
  const cellsOf = new Map<string, unknown[]>();
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!isObject(row) || Array.isArray(row)) refuse(`Row ${i + 1} must be an object such as { x: 1, y: 2 }.`);
    for (const name of Object.keys(row)) {
      let cells = cellsOf.get(name);
      if (!cells) {
        cells = new Array(rows.length);
        cellsOf.set(name, cells);
      }
      cells[i] = row[name];
    }
  }
  return Array.from(cellsOf, ([name, cells]) => ({ name, cells }));
}

function fromArrays(arrays: Record<string, unknown>): Cells[] {
  const columns = Object.entries(arrays).map(([name, cells]) => {
    if (!isObject(cells) || typeof cells.length !== "number") {
      refuse(`Column "${name}" must be an array. For a single row, pass [{ ${name}: … }].`);
    }
    return { name, cells: cells as unknown as ArrayLike<unknown> };
  });
  const [first] = columns;
  const ragged = columns.find(({ cells }) => cells.length !== first?.cells.length);
  if (ragged)
    refuse(
      `Column "${ragged.name}" has ${ragged.cells.length} values, but "${first?.name}" has ${first?.cells.length}.`,
    );
  return columns;
}

/** Checks data of any of the three shapes, and gives its columns: typed if it is a table. */
export function columnsOf(data: Data): Table | { rowCount: number; untyped: Cells[] } {
  if (Array.isArray(data)) return { rowCount: data.length, untyped: fromRows(data) };
  if (!isObject(data) || ArrayBuffer.isView(data)) {
    refuse("The data must be a table, an object of arrays or an array of row objects. To open a file, use readTable.");
  }
  if (data instanceof Promise) refuse("The data are a promise. Await it first.");
  if (isTable(data)) return checked(data);
  const untyped = fromArrays(data);
  return { rowCount: untyped[0]?.cells.length ?? 0, untyped };
}

/** Checks a table, named arrays or row objects and gives a table. A table or a Float64Array is not copied. */
export function toTable(data: Data): Table {
  const given = columnsOf(data);
  if ("columns" in given) return given;
  return {
    rowCount: given.rowCount,
    columns: given.untyped.map(({ name, cells }) => toColumn(name, cells)),
    notes: [],
  };
}
