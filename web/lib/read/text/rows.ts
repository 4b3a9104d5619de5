import { CredenceError } from "../../errors.ts";
import type { Note } from "../../types/common.ts";
import type { DecimalMark, Question, ReadSettings } from "../../types/table.ts";
import { counted, formatCount, quoted } from "../wording.ts";
import { formatCell } from "../write-csv.ts";
import { isValue, kindOf } from "./cells.ts";
import { isComment, isRule } from "./head.ts";
import { totalsQuestion } from "./questions.ts";
import type { RawTable } from "./scanner.ts";
import { findTotals, TOTAL } from "./totals.ts";

const LONGEST_FOOTER = 30;

function cellsOf({ columns }: RawTable, row: number): string[] {
  return columns.map(({ numbers, codes, texts, besideTimes }) =>
    Number.isNaN(numbers[row])
      ? texts[codes?.[row] ?? 0]
      : formatCell(besideTimes ? new Date(numbers[row]) : numbers[row]),
  );
}

/** A last row labelled "Total", unless other rows carry the same label and it is a level. */
function isTotal(table: RawTable, row: number, cells: string[]): boolean {
  const column = cells.findIndex(Boolean);
  const { codes } = table.columns[column] ?? {};
  return (
    TOTAL.test(cells[column] ?? "") && codes?.indexOf(codes[row]) === row && cells.some((cell) => isValue(kindOf(cell)))
  );
}

/** A sentence under the table, such as its source. */
function isRemark(table: RawTable, row: number, cells: string[], isSpaced: boolean): boolean {
  const filled = cells.filter(Boolean);
  if (isRule(cells)) return true;
  if (table.columns.length === 1 || kindOf(filled[0] ?? "") !== "text") return false;
  if (isSpaced)
    return table.ragged.has(row) && 2 * filled.filter((cell) => kindOf(cell) === "text").length > filled.length;
  const { codes } = table.columns[cells.indexOf(filled[0])];
  if (codes?.indexOf(codes[row]) !== row || filled.some((cell) => kindOf(cell) !== "text")) return false;
  const isProse = /:|^[*©]/.test(filled[0]) || filled[0].split(" ", 5).length === 5;
  return filled.length === 1 ? isProse || table.ragged.has(row) : isProse && table.ragged.has(row);
}

/** Comments, and the header again where files were joined. Both show in the first column's texts. */
function interruptions(table: RawTable, header: readonly string[]): number[] {
  const { codes, texts } = table.columns[0];
  const isHeaderStart = (text: string) => text !== "" && text === header[0];
  const isSuspectText = (text: string) => isHeaderStart(text) || /^(?:#|\/\/|---)/.test(text);
  if (!codes || !texts.some(isSuspectText)) return [];
  const isSuspect = texts.map(isSuspectText);
  const rows: number[] = [];
  for (let row = 0; row < table.rowCount; row++) {
    if (!isSuspect[codes[row]]) continue;
    const cells = cellsOf(table, row);
    const isHeader = header.length > 1 && header.every((name, j) => cells[j] === name);
    const isAside = table.ragged.has(row)
      ? /^(?:#|\/\/)/.test(cells[0]) && kindOf(cells[0]) === "text"
      : isComment({ cells });
    if (isHeader || isAside || isRule(cells)) rows.push(row);
  }
  return rows;
}

function checkRagged(table: RawTable, dropped: Set<number>, isSpaced: boolean, notes: Note[]): void {
  const width = table.columns.length;
  const ragged = [...table.ragged]
    .filter(([row, { cells }]) => cells > 0 && !dropped.has(row))
    .map(([, fault]) => fault);
  // Between spaces, nothing shows which of a short row's cells is the missing one.
  const fatal = ragged.find(({ cells }) => cells > width || isSpaced);
  if (fatal) {
    const remedy =
      fatal.cells > width ? "Put quotes around any cell that holds the separator" : "Write NA for a missing value";
    const message = `Line ${formatCount(fatal.line)} has ${counted(fatal.cells, "cell")}, but the table has ${counted(width, "column")}. ${remedy}, or choose another separator.`;
    throw new CredenceError("ragged-rows", message);
  }
  if (ragged.length > 0) {
    const message = `The last cells of ${counted(ragged.length, "row")} are absent, first on line ${formatCount(ragged[0].line)}. They were read as missing.`;
    notes.push({ code: "short-rows", message });
  }
}

/** The scanned rows that are not data. Refuses rows whose cells cannot be matched to the columns. */
export function findOtherRows(
  table: RawTable,
  header: readonly string[],
  { delimiter, mark }: { delimiter: string; mark: DecimalMark },
  choice: ReadSettings["totals"],
): { rows: Set<number>; notes: Note[]; questions: Question[] } {
  const isSpaced = delimiter === " ";
  const dropped = new Set(interruptions(table, header));
  const { totals, doubtful } = choice === "keep" ? { totals: [], doubtful: [] } : findTotals(table, dropped, mark);
  for (const row of [...totals, ...(choice === "drop" ? doubtful.map(({ row }) => row) : [])]) dropped.add(row);

  const lastBlanks: number[] = [];
  for (let row = table.rowCount - 1, lines = 0; row > 0 && lines < LONGEST_FOOTER; row--) {
    if (table.ragged.get(row)?.cells === 0) {
      lastBlanks.push(row);
      continue;
    }
    const cells = cellsOf(table, row);
    const isFooter = (choice !== "keep" && isTotal(table, row, cells)) || isRemark(table, row, cells, isSpaced);
    if (!dropped.has(row) && !isFooter) break;
    dropped.add(row);
    lines++;
  }
  const notes: Note[] = [];
  checkRagged(table, dropped, isSpaced, notes);
  if (dropped.size > 0) {
    const example = cellsOf(table, totals[0] ?? ([...dropped].at(-1) as number)).filter(Boolean);
    const message = `${counted(dropped.size, "row")} of totals, comments or repeated names ${dropped.size === 1 ? "was" : "were"} left out, such as ${quoted(example.join(" "))}.`;
    notes.push({ code: "rows-skipped", message });
  }
  const kept = doubtful.filter(({ row }) => !dropped.has(row));
  const questions = kept.length > 0 ? [totalsQuestion(kept.length, kept[0].label)] : [];
  return { rows: new Set([...dropped, ...lastBlanks]), notes, questions };
}

export function dropRows(table: RawTable, rows: ReadonlySet<number>): void {
  if (rows.size === 0) return;
  const ends = [...rows, table.rowCount].sort((a, b) => a - b);
  const without = <Values extends Float64Array | Int32Array>(values: Values): Values => {
    for (let k = 1; k < ends.length; k++) values.copyWithin(ends[k - 1] + 1 - k, ends[k - 1] + 1, ends[k]);
    return values.slice(0, values.length - rows.size) as Values;
  };
  for (const column of table.columns) {
    column.numbers = without(column.numbers);
    column.codes &&= without(column.codes);
  }
  table.rowCount -= rows.size;
}
