import { checkBytes, READ_LIMITS } from "../limits.ts";
import { unsupported } from "../unreadable.ts";
import { type CellKind, isMissingValue, isValue, kindOf } from "./cells.ts";
import type { Piece } from "./encoding.ts";
import { forEachText, type ReadModule } from "./scanner.ts";

const MOST_ROWS = 400;
const MOST_OPENING_COMMENTS = 5000;
const FEWEST_ROWS = 12;
const ENOUGH_BYTES = 1 << 16;
/** Kinds are worked out for this many columns, which is plenty to tell a header from data. */
const JUDGED_COLUMNS = 100;
const [TAB, LINE_FEED, CARRIAGE_RETURN, HASH] = [9, 10, 13, 35];

/** The top of a file, from which its layout is worked out. It ends with a line end. */
export interface Head {
  bytes: Uint8Array;
  isWhole: boolean;
  /** Rows that the user has said are not part of the table. */
  skip: number;
  mostRows: number;
}

export interface Row {
  /** Its place in the file, counting from 0. */
  index: number;
  /** How many blank rows lie just above it. */
  blanksAbove: number;
  cells: string[];
  kinds: CellKind[];
}

function joined(pieces: readonly Uint8Array[], length: number): Uint8Array {
  const bytes = new Uint8Array(length + 1).fill(LINE_FEED);
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece.subarray(0, length - at), at);
    at += piece.length;
  }
  if (bytes.subarray(0, 1000).filter((byte) => byte > 0 && byte < TAB).length > 5) throw unsupported("not text");
  return bytes;
}

/** Takes enough lines, and enough bytes, below the skipped lines and the opening comments. */
export function takeHead(pieces: Iterable<Piece>, skip: number): Head {
  const taken: Uint8Array[] = [];
  const preamble = { lines: 0, bytes: 0 };
  let [length, lineLength, firstByte, previous, rows] = [0, 0, 0, 0, 0];
  const head = (isWhole: boolean): Head => ({
    bytes: joined(taken, length),
    isWhole,
    skip,
    mostRows: preamble.lines + MOST_ROWS,
  });
  for (const { bytes } of pieces) {
    taken.push(bytes);
    for (const byte of bytes) {
      length++;
      const isSecondHalf = byte === LINE_FEED && previous === CARRIAGE_RETURN;
      previous = byte;
      if (isSecondHalf) continue;
      if (byte !== LINE_FEED && byte !== CARRIAGE_RETURN) {
        if (lineLength++ === 0) firstByte = byte;
        continue;
      }
      const isAside = lineLength === 0 || firstByte === HASH;
      if (preamble.lines < skip || (rows === 0 && isAside && preamble.lines < MOST_OPENING_COMMENTS)) {
        preamble.lines++;
        preamble.bytes = length;
      } else rows++;
      lineLength = 0;
      if (rows >= FEWEST_ROWS && length > preamble.bytes + ENOUGH_BYTES) return head(false);
    }
    checkBytes("One row holds at least", lineLength, READ_LIMITS.rowBytes);
    if (length > preamble.bytes + 2 * READ_LIMITS.rowBytes) return head(false);
  }
  return head(true);
}

/** A line drawn with dashes, a row of units that says "none", or a code fence. */
export const isRule = (cells: readonly string[]): boolean =>
  cells.every((cell) => /^(?:[-=+:|_]*|```\w*)$/.test(cell)) && (cells.length > 1 || cells[0].length > 2);

function splitRows(wasm: ReadModule, head: Head, delimiter: string): string[][] {
  const rows: string[][] = [];
  wasm.splitRows(head.bytes, delimiter.charCodeAt(0), head.isWhole, head.mostRows, (cells) =>
    forEachText(cells, (row, text) => {
      rows[row] ??= [];
      rows[row].push(text);
    }),
  );
  // A quote that opens near the top and never closes would leave too few rows to judge by.
  return head.isWhole || rows.length >= head.skip + FEWEST_ROWS
    ? rows
    : splitRows(wasm, { ...head, isWhole: true }, delimiter);
}

/** The head's rows under one delimiter, without those that are blank. */
export function splitHead(wasm: ReadModule, head: Head, delimiter: string): Row[] {
  let blanks = 0;
  return splitRows(wasm, head, delimiter).flatMap((cells, index) => {
    if (index < head.skip) return [];
    const blanksAbove = blanks;
    blanks = cells.some(Boolean) ? 0 : blanks + 1;
    if (blanks > 0 || isRule(cells)) return [];
    return [{ index, blanksAbove, cells, kinds: cells.slice(0, JUDGED_COLUMNS).map(kindOf) }];
  });
}

/** One column's cells that are not missing. */
export const filledCells = (rows: readonly Row[], j: number): string[] =>
  rows.map(({ cells }) => cells[j] ?? "").filter((cell) => !isMissingValue(cell));

const startsLikeComment = (cell: string): boolean => /^(?:#+|\/\/|%)(?: |$)/.test(cell);

export function isComment({ cells: [first, ...rest] }: Pick<Row, "cells">): boolean {
  if (!startsLikeComment(first))
    return /^#[^\d]/.test(first) && !rest.some(Boolean) && /\W/.test(first.slice(1)) && kindOf(first) === "text";
  // Beside values, "# of beds" or "% change" is a row's label.
  return !first.includes(" ") || !rest.some((cell) => isValue(kindOf(cell)));
}

/** The usual number of cells in a row. Rows of numbers outvote the prose above them. */
export function usualWidth(rows: readonly Row[]): number {
  const votes = new Map<number, number>();
  for (const row of rows) {
    const isMostlyValues = 2 * row.kinds.filter(isValue).length >= row.kinds.length;
    const vote = isComment(row) ? 0.001 : isMostlyValues ? 1 : row.kinds.some(isValue) ? 0.3 : 0.02;
    votes.set(row.cells.length, (votes.get(row.cells.length) ?? 0) + vote);
  }
  return [...votes].reduce((best, next) => (next[1] >= best[1] ? next : best), [0, 0])[0];
}
