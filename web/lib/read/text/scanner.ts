import { loadModule } from "../../runtime/module.ts";
import type { Pace } from "../../runtime/pace.ts";
import type { DecimalMark } from "../../types/table.ts";
import { checkBytes, checkShape, READ_LIMITS, tooLarge } from "../limits.ts";
import { formatCount } from "../wording.ts";
import { cleanText } from "./cells.ts";
import type { Piece } from "./encoding.ts";

// The next four mirror wasm/read/scanner.hpp. Their arrays are views that last until the next call into the module.
interface TextList {
  characters: Int8Array;
  owners: Int32Array;
}

interface Block {
  rows: number;
  numbers: Float64Array;
  codes: Int32Array;
  newTexts: TextList;
  ragged: Int32Array;
}

interface Scanner {
  append(bytes: Uint8Array): void;
  finish(): void;
  scan(): Block;
  unread(): number;
  delete(): void;
}

export interface ReadModule {
  Scanner: new (delimiter: number, decimal: number, skip: number, keepsText: Uint8Array) => Scanner;
  splitRows(text: Uint8Array, delimiter: number, isWhole: boolean, rows: number, take: (cells: TextList) => void): void;
}

export const loadReadModule = async (): Promise<ReadModule> => (await loadModule("read")) as unknown as ReadModule;

/** A column before it has a type. */
export interface RawColumn {
  /** NaN where the cell is empty or text. */
  numbers: Float64Array;
  /** Each cell's index into `texts`; absent if the column has no text. */
  codes?: Int32Array;
  /** The different texts. The first is empty, and stands for every cell without text. */
  texts: string[];
  /** Whether decoding or cleaning may have made two of the texts equal. */
  hasTwins?: boolean;
}

export function hasNumbers({ numbers }: RawColumn): boolean {
  for (let row = 0; row < numbers.length; row++) if (!Number.isNaN(numbers[row])) return true;
  return false;
}

export interface RawTable {
  rowCount: number;
  columns: RawColumn[];
  /** Rows with too few or too many cells, by their place in the table. `line` counts from 1 in the file. */
  ragged: Map<number, { line: number; cells: number }>;
}

export interface ScanPlan {
  delimiter: string;
  decimal: DecimalMark;
  skip: number;
  /** For each column, whether its numbers are kept as they are written. */
  keepsText: boolean[];
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function forEachText({ characters, owners }: TextList, take: (owner: number, text: string) => void): void {
  if (owners.length === 0) return;
  const texts = decoder.decode(characters).split("\0");
  for (let i = 0; i < owners.length; i++) take(owners[i], texts[i]);
}

function resized<Values extends Float64Array | Int32Array>(values: Values, length: number): Values {
  // A little spare room, never written to, costs less than a copy of the column.
  if (length <= values.length) return values[length > 0.85 * values.length ? "subarray" : "slice"](0, length) as Values;
  const larger = new (values.constructor as new (length: number) => Values)(length);
  larger.set(values);
  return larger;
}

function resize({ columns }: RawTable, rows: number): void {
  for (const column of columns) {
    column.numbers = resized(column.numbers, rows);
    column.codes &&= resized(column.codes, rows);
  }
}

function appendBlock(table: RawTable, { rows, numbers, codes, newTexts, ragged }: Block): void {
  const { columns, rowCount } = table;
  const width = columns.length;
  forEachText(newTexts, (j, raw) => {
    const text = cleanText(raw);
    columns[j].texts.push(text);
    if (text !== raw || text.includes("\ufffd")) columns[j].hasTwins = true;
  });
  columns.forEach((column, j) => {
    const target = column.numbers;
    for (let i = 0; i < rows; i++) target[rowCount + i] = numbers[i * width + j];
    if (codes.length === 0 || column.texts.length === 1) return;
    column.codes ??= new Int32Array(target.length);
    const targetCodes = column.codes;
    for (let i = 0; i < rows; i++) targetCodes[rowCount + i] = codes[i * width + j];
  });
  for (let i = 0; i < ragged.length; i += 3)
    table.ragged.set(rowCount + ragged[i], { line: ragged[i + 1] + 1, cells: ragged[i + 2] });
  table.rowCount += rows;
}

/** Makes room for as many rows as the file seems to have, so that the columns seldom have to move. */
function reserve(table: RawTable, rows: number, fraction: number): void {
  checkShape(rows, table.columns.length);
  if (rows <= table.columns[0].numbers.length) return;
  const expected = Math.max(rows / fraction, 1.2 * rows) * 1.1;
  resize(table, Math.ceil(Math.min(expected, READ_LIMITS.cells / table.columns.length)));
}

export async function scanTable(
  wasm: ReadModule,
  pieces: Iterable<Piece>,
  plan: ScanPlan,
  pace: Pace,
): Promise<RawTable> {
  const columns = plan.keepsText.map((): RawColumn => ({ numbers: new Float64Array(0), texts: [""] }));
  const table: RawTable = { rowCount: 0, columns, ragged: new Map() };
  const keepsText = Uint8Array.from(plan.keepsText, Number);
  const scanner = new wasm.Scanner(plan.delimiter.charCodeAt(0), plan.decimal.charCodeAt(0), plan.skip, keepsText);
  let textCount = 0;
  const drain = (fraction: number) => {
    let block: Block;
    do {
      block = scanner.scan();
      textCount += block.newTexts.owners.length + block.ragged.length / 3;
      if (textCount > READ_LIMITS.texts)
        throw tooLarge("The table has too many different texts", formatCount(READ_LIMITS.texts));
      reserve(table, table.rowCount + block.rows, fraction);
      appendBlock(table, block);
    } while (block.rows > 0);
  };
  try {
    for (const { bytes, fraction } of pieces) {
      scanner.append(bytes);
      drain(fraction);
      checkBytes("One row holds at least", scanner.unread(), READ_LIMITS.rowBytes);
      await pace("Reading the rows", fraction);
    }
    scanner.finish();
    drain(1);
  } finally {
    scanner.delete();
  }
  resize(table, table.rowCount);
  return table;
}
