import { CredenceError } from "../errors.ts";
import type { Cell, Column, Data, Table } from "../types/table.ts";
import { checkBytes } from "./limits.ts";

interface CsvColumn {
  name: string;
  length: number;
  text(row: number): string;
}

const DAY = 86_400_000;
const ROWS_PER_PIECE = 1024;
/** A little under the longest string that JavaScript engines allow. */
const LONGEST_CSV = 530_000_000;

/** Text that a spreadsheet would run as a formula. Leading apostrophes count too, so that reading can undo the guard. */
export const FORMULA_LIKE = /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;

function formatText(text: string): string {
  const guarded = FORMULA_LIKE.test(text) ? `'${text}` : text;
  // Every text is quoted: a spreadsheet set to another separator would otherwise find new cells inside it.
  return `"${guarded.replaceAll('"', '""')}"`;
}

const formatNumber = (value: number): string => (Number.isNaN(value) ? "" : `${value}`);

function formatDate(time: number, withTime: boolean): string {
  const iso = new Date(time).toJSON() ?? "";
  return withTime ? iso.replace(".000", "") : iso.slice(0, -"T00:00:00.000Z".length);
}

export function formatCell(cell: Cell): string {
  if (typeof cell === "number") return formatNumber(cell);
  if (cell instanceof Date) return formatDate(cell.getTime(), cell.getTime() % DAY !== 0);
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return cell === null || cell === undefined ? "" : formatText(String(cell));
}

function typedFormat({ type, values, levels = [] }: Column): (value: number) => string {
  if (type === "number") return formatNumber;
  if (type === "date") {
    const withTime = values.some((time) => Math.abs(time % DAY) > 0);
    return (time) => formatDate(time, withTime);
  }
  const texts = levels.map(formatText);
  return (code) => texts[code] ?? "";
}

const isTable = (data: Data): data is Table => "rowCount" in data && typeof data.rowCount === "number";

function csvColumns(data: Data): CsvColumn[] {
  if (Array.isArray(data)) {
    const names = new Set<string>();
    for (const row of data) for (const name of Object.keys(row)) names.add(name);
    return Array.from(names, (name) => ({ name, length: data.length, text: (row) => formatCell(data[row][name]) }));
  }
  if (isTable(data)) {
    return data.columns.map((column) => {
      const [{ name, values }, format] = [column, typedFormat(column)];
      return { name, length: values.length, text: (row) => format(values[row] as number) };
    });
  }
  return Object.entries(data as Record<string, ArrayLike<Cell>>).map(([name, cells]) => ({
    name,
    length: cells.length,
    text: (row) => formatCell(cells[row]),
  }));
}

/**
 * The data as CSV: numbers in full precision, dates in ISO form, missing cells empty. Text that a spreadsheet would
 * run as a formula gets an apostrophe in front, which `readTable` takes off again.
 */
export function writeCsv(data: Data): string {
  const columns = csvColumns(data);
  const rowCount = columns[0]?.length ?? 0;
  const uneven = columns.find((column) => column.length !== rowCount);
  if (uneven) {
    const message = `The column "${uneven.name}" has ${uneven.length} rows, but "${columns[0]?.name}" has ${rowCount}.`;
    throw new CredenceError("invalid-data", message);
  }

  // Without the byte-order mark, Excel takes UTF-8 for the system's own encoding.
  const pieces = [`\ufeff${columns.map((column) => formatText(column.name)).join(",")}`];
  let length = 0;
  for (let start = 0; start < rowCount; start += ROWS_PER_PIECE) {
    const lines: string[] = [];
    for (let row = start; row < Math.min(start + ROWS_PER_PIECE, rowCount); row++) {
      const line = columns.map((column) => column.text(row)).join(",");
      // A row of empty cells would be skipped on reading.
      lines.push(line.length < columns.length ? `NA${line}` : line);
    }
    const piece = lines.join("\r\n");
    length += piece.length;
    checkBytes("The CSV would hold at least", length, LONGEST_CSV);
    pieces.push(piece);
  }
  return `${pieces.join("\r\n")}\r\n`;
}
