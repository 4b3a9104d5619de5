import { CredenceError } from "../errors.ts";
import { formatCount } from "./wording.ts";

/** What `readTable` accepts. Past any of these it refuses. */
export const READ_LIMITS = {
  /** Of a file, and of what an npz, Parquet, SPSS, Stata or SAS file unpacks to. */
  bytes: 1_000_000_000,
  /** Of what an xlsx or ods unpacks to, and of the text in a workbook's cells. */
  workbookBytes: 500_000_000,
  /** From A1 to the farthest filled cell, summed over the sheets. */
  workbookCells: 25_000_000,
  columns: 20_000,
  cells: 100_000_000,
  /** Different texts, summed over the columns. Plain numbers and columns of ISO times do not count. */
  texts: 10_000_000,
  /** Of those texts together, in a format that has types of its own. */
  textBytes: 250_000_000,
  rowBytes: 8_000_000,
} as const;

const megabytes = (bytes: number): string => `${formatCount(Math.ceil(bytes / 1e6))} MB`;

export function tooLarge(size: string, limit: string): CredenceError {
  return new CredenceError(
    "too-large",
    `${size}, past the limit of ${limit}. Keep only the rows and columns you need.`,
  );
}

export function checkBytes(subject: string, bytes: number, limit: number = READ_LIMITS.bytes): void {
  if (bytes > limit) throw tooLarge(`${subject} ${megabytes(bytes)}`, megabytes(limit));
}

export function checkShape(rows: number, columns: number): void {
  if (columns > READ_LIMITS.columns)
    throw tooLarge(`The table has ${formatCount(columns)} columns`, formatCount(READ_LIMITS.columns));
  if (rows * columns > READ_LIMITS.cells) {
    const size = `The table has ${formatCount(rows)} rows of ${formatCount(columns)} columns`;
    throw tooLarge(size, `${formatCount(READ_LIMITS.cells)} cells`);
  }
}
