import { columnsOf } from "../data/to-table.ts";
import type { Cell, Column, Data } from "../types/table.ts";
import { guarded, type Separator } from "./formula-guard.ts";
import { checkBytes } from "./limits.ts";

export interface CsvColumn {
  name: string;
  text(row: number): string;
}

const DAY = 86_400_000;
const ROWS_PER_PIECE = 1024;
/** A little under the longest string that JavaScript engines allow. */
const LONGEST_CSV = 530_000_000;

export const formatText = (text: string, separator: Separator = ","): string =>
  `"${guarded(text, separator).replaceAll('"', '""')}"`;

function formatNumber(value: number): string {
  // The same digits as `${value}`, which V8 caches: millions of fractions would pile up as long-lived garbage.
  if (value % 1) return JSON.stringify(value);
  return Number.isNaN(value) ? "" : `${value}`;
}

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

function typedFormat({ type, values, levels = [] }: Column, separator: Separator): (value: number) => string {
  if (type === "number") return separator === "," ? formatNumber : (value) => formatNumber(value).replace(".", ",");
  if (type === "date") {
    const withTime = values.some((time) => Math.abs(time % DAY) > 0);
    return (time) => formatDate(time, withTime);
  }
  const texts = levels.map((level) => formatText(level, separator));
  return (code) => texts[code] ?? "";
}

/** Between semicolons, a table's numbers get decimal commas. */
export function csvColumns(given: ReturnType<typeof columnsOf>, separator: Separator = ","): CsvColumn[] {
  if ("untyped" in given)
    return given.untyped.map(({ name, cells }) => ({ name, text: (row) => formatCell(cells[row] as Cell) }));
  return given.columns.map((column) => {
    const format = typedFormat(column, separator);
    return { name: column.name, text: (row) => format(column.values[row] as number) };
  });
}

/** `writeCsv` a piece at a time, for a file too large to hold as one text. `fraction` is the share of rows written. */
export function* csvPieces(data: Data): Generator<{ text: string; fraction: number }> {
  const given = columnsOf(data);
  const columns = csvColumns(given);
  const rowCount = columns.length > 0 ? given.rowCount : 0;

  // Without the byte-order mark, Excel takes UTF-8 for the system's own encoding.
  yield { text: `\ufeff${columns.map((column) => formatText(column.name)).join(",")}\r\n`, fraction: 0 };
  for (let start = 0; start < rowCount; start += ROWS_PER_PIECE) {
    const end = Math.min(start + ROWS_PER_PIECE, rowCount);
    const lines: string[] = [];
    for (let row = start; row < end; row++) {
      const line = columns.map((column) => column.text(row)).join(",");
      // A row of empty cells would be skipped on reading.
      lines.push(line.length < columns.length ? `NA${line}` : line);
    }
    yield { text: [...lines, ""].join("\r\n"), fraction: end / rowCount };
  }
}

/**
 * The data as CSV: numbers in full precision, dates in ISO form, missing cells empty. Text that a spreadsheet would
 * run as a formula gets an apostrophe in front, which `readTable` takes off again.
 */
export function writeCsv(data: Data): string {
  const pieces: string[] = [];
  let length = 0;
  for (const { text } of csvPieces(data)) {
    length += text.length;
    checkBytes("The CSV would hold at least", length, LONGEST_CSV);
    pieces.push(text);
  }
  return pieces.join("");
}
