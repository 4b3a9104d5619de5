import type { Note } from "../../types/common.ts";
import type { Column } from "../../types/table.ts";
import { categoryColumn } from "../levels.ts";
import { checkBytes, READ_LIMITS, tooLarge } from "../limits.ts";
import { formatCount } from "../wording.ts";

/** A column of a format that has types of its own, before the user's settings. */
export interface StoredColumn extends Column {
  /** What a column of numbers calls its codes. */
  valueLabels?: ReadonlyMap<number, string>;
}

export interface StoredTable {
  columns: StoredColumn[];
  notes: Note[];
  /** By column, the codes that were found and are already missing. A later file may hold them undeclared. */
  declaredMissing?: number[][];
}

/** Counts what a compressed file has unpacked to so far, and refuses it at the limits. */
export class Allowance {
  private bytes = 0;
  private texts = 0;
  private characters = 0;

  unpack(bytes: number): void {
    this.bytes += bytes;
    checkBytes("The file unpacks to at least", this.bytes);
  }

  keep(text: string): void {
    this.characters += text.length;
    checkBytes("The table's different texts hold at least", this.characters, READ_LIMITS.textBytes);
    if (++this.texts > READ_LIMITS.texts)
      throw tooLarge("The table has too many different texts", formatCount(READ_LIMITS.texts));
  }
}

/** Numbers one column's different texts in the order in which they come. */
export class TextCodes {
  private readonly codes = new Map<string, number>();
  private readonly allowance: Allowance;

  constructor(allowance: Allowance) {
    this.allowance = allowance;
  }

  get texts(): string[] {
    return [...this.codes.keys()];
  }

  /** An empty text is missing. */
  codeOf(text: string): number {
    if (text === "") return Number.NaN;
    const known = this.codes.get(text);
    if (known !== undefined) return known;
    this.allowance.keep(text);
    return this.codes.set(text, this.codes.size).size - 1;
  }
}

/** A category whose levels are the labels in use, in the order given. `codes` becomes its values. */
export function orderedCategory(name: string, codes: Float64Array, labels: readonly (string | undefined)[]): Column {
  const isUsed = new Uint8Array(labels.length);
  for (const code of codes) if (code >= 0) isUsed[code] = 1;
  const levels: string[] = [];
  const recode = labels.map((label, code) =>
    isUsed[code] && label !== undefined ? levels.push(label) - 1 : Number.NaN,
  );
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) codes[row] = recode[codes[row]];
  return { name, type: "category", values: codes, levels };
}

/** A category whose texts have no order of their own. */
export function sortedCategory(name: string, codes: Float64Array, texts: readonly string[]): Column {
  const { values, levels = [] } = orderedCategory(name, codes, texts);
  return categoryColumn(name, values, levels, true);
}

/** Whole numbers too long for a double are identifiers, and must keep every digit. */
export const isTooLong = (cell: bigint): boolean => cell > Number.MAX_SAFE_INTEGER || cell < Number.MIN_SAFE_INTEGER;
