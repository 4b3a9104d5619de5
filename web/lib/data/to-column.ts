import { CredenceError } from "../errors.ts";
import { parseDate } from "../read/text/dates.ts";
import { parseNumber } from "../read/text/numbers.ts";
import type { Column } from "../types/table.ts";
import { clockChangesIn } from "./local-time.ts";

type Kind = "missing" | "number" | "date" | "text";

const STRAY_CELLS_KEPT = 5;
/** As a program writes a number. Leading zeros, or more digits than a double holds, mark a code instead. */
const PLAIN_NUMBER = /^[-+]?(?:(?:0|[1-9]\d{0,14})(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;
const MARKS = [".", ","] as const;
/** More different numbers than this are not labels, however common a word among them is. */
const FEW_LEVELS = 20;
const CODE = /^\d+$/;
const NO_NUMBER = /^(?:NA|N\/A|NaN|null)?$/i;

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

function toCategory(name: string, cells: ArrayLike<unknown>, isMostlyDates: boolean): Column {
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
  return isMostlyDates ? { ...column, strayCells: textCells, strayFrom: "date" } : column;
}

/** The first cell of each of the first few levels that `isStray` picks. */
function strayCellsOf({ values, levels = [] }: Column, isStray: (level: number) => boolean) {
  return levels
    .flatMap((text, level) => (isStray(level) ? { text, level } : []))
    .slice(0, STRAY_CELLS_KEPT)
    .map(({ text, level }) => ({ row: values.indexOf(level), text }));
}

/** "styled" is a number that could be misread, such as 1,250 or 12%. */
function spellingOf(text: string): "number" | "missing" | "styled" | "text" {
  if (PLAIN_NUMBER.test(text)) return "number";
  if (NO_NUMBER.test(text)) return "missing";
  const unit = /\p{Sc}|%$/u.exec(text)?.[0];
  const isStyled = MARKS.some((mark) => !Number.isNaN(parseNumber(text, mark, unit)));
  return isStyled && !CODE.test(text) ? "styled" : "text";
}

/** Numbers written as text, as CSV parsers leave them, are numbers and not a level for every value. */
function withNumbers(column: Column): Column {
  const { name, type, values, levels = [] } = column;
  if (type !== "category" || column.strayFrom) return column;
  const spellings = levels.map((level) => spellingOf(level.trim()));
  const cells = { number: 0, missing: 0, styled: 0, text: 0 };
  for (const level of values) cells[spellings[level] ?? "missing"]++;
  if (cells.number > 0 && cells.styled + cells.text === 0) {
    const numbers = levels.map(Number.parseFloat);
    return { name, type: "number", values: values.map((level) => numbers[level] ?? Number.NaN) };
  }
  const isCoded = levels.every((level, at) => CODE.test(level.trim()) || spellings[at] === "missing");
  const numericLevels = spellings.filter((spelling) => spelling === "number" || spelling === "styled").length;
  const isNumeric =
    cells.number + cells.styled >= cells.text || numericLevels > Math.max(FEW_LEVELS, levels.length / 2);
  if (isCoded || !isNumeric) return column;
  const strayCells = strayCellsOf(column, (level) => spellings[level] === "styled" || spellings[level] === "text");
  return { ...column, strayCells, ...(cells.styled === 0 && { strayFrom: "number" }) };
}

/** Dates written in ISO form, as JSON leaves them, are dates and not a level for every day. */
function withIsoDates(column: Column): Column {
  const { name, values, levels = [] } = column;
  const times = levels.map((level) => (ISO_DATE.test(level) ? parseDate(level, "day-first") : Number.NaN));
  const dates = levels.filter((_, level) => !Number.isNaN(times[level]));
  const mayBeYearPairs = dates.length <= MOST_YEAR_PAIRS && dates.every((date) => date.length === "2010-11".length);
  if (mayBeYearPairs || dates.length <= levels.length / 2) return column;
  if (dates.length === levels.length)
    return {
      name,
      type: "date",
      values: values.map((level) => times[level] ?? Number.NaN),
      ...clockChangesIn(levels, times),
    };
  const strayCells = strayCellsOf(column, (level) => Number.isNaN(times[level]));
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
  if (counts.text > 0) {
    return withNumbers(withIsoDates(toCategory(name, cells, type === "date" && counts.date >= counts.text)));
  }
  if (counts.date > 0 && counts.number > 0) {
    throw new CredenceError("invalid-data", `Column "${name}" mixes dates with numbers. Use one or the other.`);
  }
  return { name, type, values };
}
