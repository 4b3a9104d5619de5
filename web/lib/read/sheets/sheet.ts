import type { Reading } from "../../types/table.ts";
import { checkBytes, READ_LIMITS, tooLarge } from "../limits.ts";
import { isMissing } from "../text/cells.ts";
import { formatCount } from "../wording.ts";

/** What a cell's value is: an index into `texts`, a date in milliseconds, or a time of day or a duration in days. */
export const Kind = { empty: 0, number: 1, text: 2, date: 3, clock: 4, duration: 5 } as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

/** A block of cells, ends included. Rows and columns count from 0. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** A column is made with room for this many rows, and so costs at least that many cells. */
const FEWEST_ROWS = 32;
const MOST_SHEETS = 10_000;
const MOST_MERGES = 2_000_000;

export const columnLetters = (column: number): string =>
  (column < 26 ? "" : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

export function checkWorkbookCells(subject: string, cells: number): void {
  if (cells > READ_LIMITS.workbookCells)
    throw tooLarge(subject, `${formatCount(READ_LIMITS.workbookCells)} cells in a workbook`);
}

/** The cells of xlsx, xls or ods. A few bytes can stand for many cells, so each is counted before it is stored. */
export class Workbook {
  readonly format: Reading["format"];
  readonly sheets: Sheet[] = [];
  readonly texts: string[] = [];
  readonly used = { cells: 0, characters: 0, merges: 0 };

  constructor(format: Reading["format"]) {
    this.format = format;
  }

  addSheet(name: string): Sheet {
    if (this.sheets.length === MOST_SHEETS)
      throw tooLarge("The workbook has too many sheets", formatCount(MOST_SHEETS));
    const sheet = new Sheet(name, this);
    this.sheets.push(sheet);
    return sheet;
  }

  /** Gives the text's index. */
  addText(text: string): number {
    checkWorkbookCells("The workbook has too many texts", this.texts.length + 1);
    return this.texts.push(text) - 1;
  }

  /** Gives the index of an error such as #DIV/0!, in a spelling that reads as missing. */
  addError(text: string): number {
    return this.addText(isMissing(text) ? text : "#N/A");
  }
}

export class Sheet {
  readonly name: string;
  readonly workbook: Workbook;
  readonly merges: Range[] = [];
  /** Formulas whose result the file does not hold, and the address of the first. */
  readonly uncomputed = { count: 0, first: "" };
  /** From A1 to the farthest filled cell. */
  height = 0;
  width = 0;
  private readonly kinds: Uint8Array[] = [];
  private readonly values: Float64Array[] = [];

  constructor(name: string, workbook: Workbook) {
    this.name = name;
    this.workbook = workbook;
  }

  hasColumn(column: number): boolean {
    return column in this.kinds;
  }

  kindAt(row: number, column: number): Kind {
    return (this.kinds[column]?.[row] ?? Kind.empty) as Kind;
  }

  valueAt(row: number, column: number): number {
    return this.values[column][row];
  }

  /** Extends the sheet to this cell, if the limit allows. */
  reach(row: number, column: number): void {
    if (!(row >= 0 && column >= 0)) throw new Error("a cell has no valid address");
    if (row < this.height && column < this.width) return;
    const { used } = this.workbook;
    const [height, width] = [Math.max(this.height, row + 1), Math.max(this.width, column + 1)];
    used.cells += width * Math.max(height, FEWEST_ROWS) - this.width * Math.max(this.height, FEWEST_ROWS);
    if (used.cells > READ_LIMITS.workbookCells)
      checkWorkbookCells(
        `A sheet reaches column ${columnLetters(width - 1)} and row ${formatCount(height)}`,
        used.cells,
      );
    [this.height, this.width] = [height, width];
  }

  put(row: number, column: number, kind: Kind, value: number): void {
    if (Number.isNaN(value)) throw new Error(`cell ${columnLetters(column)}${row + 1} has no valid value`);
    if (kind === Kind.text) {
      const { texts, used } = this.workbook;
      if (texts[value] === undefined) throw new Error("a cell names a text that the file lacks");
      if (texts[value] === "") return;
      used.characters += texts[value].length;
      checkBytes("The workbook's cells hold at least", used.characters, READ_LIMITS.workbookBytes);
    }
    this.reach(row, column);
    if (row >= (this.kinds[column]?.length ?? 0)) this.grow(column, Math.max(FEWEST_ROWS, Math.ceil(1.5 * (row + 1))));
    this.kinds[column][row] = kind;
    this.values[column][row] = value;
  }

  putUncomputed(row: number, column: number): void {
    if (this.uncomputed.count++ === 0) this.uncomputed.first = `${columnLetters(column)}${row + 1}`;
  }

  merge(range: Range): void {
    if (++this.workbook.used.merges > MOST_MERGES)
      throw tooLarge("The workbook has too many merged cells", formatCount(MOST_MERGES));
    this.merges.push(range);
  }

  private grow(column: number, rows: number): void {
    const [kinds, values] = [new Uint8Array(rows), new Float64Array(rows)];
    kinds.set(this.kinds[column] ?? []);
    values.set(this.values[column] ?? []);
    [this.kinds[column], this.values[column]] = [kinds, values];
  }
}
