import { CredenceError } from "../errors.ts";
import { parseDate } from "../read/text/dates.ts";
import type { Column } from "../types/table.ts";

type Kind = "missing" | "number" | "date" | "text";

const STRAY_CELLS_KEPT = 5;
/** Text such as "1", "2" and "3" may well be meant as categories. More levels than this are numbers left unparsed. */
const MOST_NUMERIC_LEVELS = 20;

/** Up to twelve labels such as "2010-11" may be seasons or school years. More can only be months. */
const MOST_YEAR_PAIRS = 12;
const ISO_DATE = /^\d{4}-\d\d(-\d\d([T ]\d\d:\d\d.*)?)?$/;

function kindOf(cell: unknown, name: string, row: number): Kind {
  if (typeof cell === "number") return Number.isNaN(cell) ? "missing" : "number";
  if (cell === null || cell === undefined || cell === "") return "missing";
  if (typeof cell === "string" || typeof cell === "boolean") return "text";
  if (typeof cell === "bigint") return "number";
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? "missing" : "date";
  const message = `Row ${row + 1} of column "${name}" must be a number, string, boolean, Date or null.`;
  throw new CredenceError("invalid-data", message);
}

function levelOf(cell: unknown): string {
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return cell instanceof Date ? cell.toISOString() : String(cell);
}

const looksNumeric = (level: string) => level.trim() !== "" && Number.isFinite(Number(level));

function toCategory(name: string, cells: ArrayLike<unknown>, strayFrom?: "number" | "date"): Column {
  const indices = new Map<string, number>();
  const values = new Float64Array(cells.length).fill(Number.NaN);
  const textCells: { row: number; text: string }[] = [];
  for (let row = 0; row < cells.length; row++) {
    const kind = kindOf(cells[row], name, row);
    if (kind === "missing") continue;
    const text = levelOf(cells[row]);
    const index = indices.get(text) ?? indices.size;
    if (index === indices.size) indices.set(text, index);
    values[row] = index;
    if (kind === "text" && textCells.length < STRAY_CELLS_KEPT) textCells.push({ row, text });
  }
  const levels = [...indices.keys()];
  const column: Column = { name, type: "category", values, levels };
  if (strayFrom) return { ...column, strayCells: textCells, strayFrom };
  const isUnparsed = levels.filter(looksNumeric).length > Math.max(MOST_NUMERIC_LEVELS, levels.length / 2);
  return isUnparsed ? { ...column, strayCells: textCells } : column;
}

/** Dates written in ISO form, as JSON leaves them, are dates and not a level for every day. */
function withIsoDates(column: Column): Column {
  const { name, values, levels = [] } = column;
  const times = levels.map((level) => (ISO_DATE.test(level) ? parseDate(level, "day-first") : Number.NaN));
  const dates = levels.filter((_, level) => !Number.isNaN(times[level]));
  const mayBeYearPairs = dates.length <= MOST_YEAR_PAIRS && dates.every((date) => date.length === "2010-11".length);
  if (mayBeYearPairs || dates.length <= levels.length / 2) return column;
  if (dates.length === levels.length)
    return { name, type: "date", values: values.map((level) => times[level] ?? Number.NaN) };
  const strayCells = levels
    .flatMap((text, level) => (Number.isNaN(times[level]) ? { text, level } : []))
    .slice(0, STRAY_CELLS_KEPT)
    .map(({ text, level }) => ({ row: values.indexOf(level), text }));
  return { ...column, strayCells, strayFrom: "date" };
}

/** Types a column from its cells. Text among numbers is kept as stray cells, which a formula refuses by name. */
export function toColumn(name: string, cells: ArrayLike<unknown>): Column {
  if (cells instanceof Float64Array) return { name, type: "number", values: cells };
  const counts = { missing: 0, number: 0, date: 0, text: 0 };
  const values = new Float64Array(cells.length);
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (typeof cell === "number" && !Number.isNaN(cell)) {
      values[row] = cell;
      counts.number++;
      continue;
    }
    const kind = kindOf(cell, name, row);
    counts[kind]++;
    values[row] = kind === "date" || kind === "number" ? Number(cell) : Number.NaN;
  }
  const type = counts.date > counts.number ? "date" : "number";
  if (counts.text > 0) return withIsoDates(toCategory(name, cells, counts[type] >= counts.text ? type : undefined));
  if (counts.date > 0 && counts.number > 0) {
    throw new CredenceError("invalid-data", `Column "${name}" mixes dates with numbers. Use one or the other.`);
  }
  return { name, type, values };
}
