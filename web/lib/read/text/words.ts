import type { MissingCodes } from "../../types/table.ts";
import { isMissing, isMissingValue } from "./cells.ts";
import type { RawColumn } from "./scanner.ts";

const PROBE_SIZE = 200;

function countCodes({ codes, texts }: RawColumn): Int32Array {
  const counts = new Int32Array(texts.length);
  if (codes) for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return counts;
}

/** A column's different texts that are not missing: the cells that still have to be understood. */
export class Words {
  readonly texts: string[];
  /** How many cells hold each text. */
  readonly counts: Int32Array;
  /** How many cells hold any. */
  readonly total: number = 0;
  /** How many cells hold each of the raw column's texts, missing ones included. */
  readonly countsByCode: Int32Array;
  private readonly codes: Int32Array;
  private readonly raw: RawColumn;
  /** Whether a text is missing, where the user has said. */
  private readonly declared = new Map<string, boolean>();

  constructor(raw: RawColumn, missing: MissingCodes, notMissing: MissingCodes = []) {
    this.raw = raw;
    this.countsByCode = countCodes(raw);
    for (const code of notMissing) this.declared.set(`${code}`, false);
    for (const code of missing) this.declared.set(`${code}`, true);
    // Copies that are closed up in place: with a million texts, growing arrays would take most of the time.
    const texts = raw.texts.slice();
    const counts = this.countsByCode.slice();
    const codes = new Int32Array(counts.length);
    let kept = 0;
    for (let code = 1; code < counts.length; code++) {
      const text = texts[code];
      if (counts[code] === 0 || (this.isDeclaredMissing(text) ?? isMissingValue(text))) continue;
      this.total += counts[code];
      texts[kept] = text;
      counts[kept] = counts[code];
      codes[kept++] = code;
    }
    texts.length = kept;
    this.texts = texts;
    this.counts = counts.subarray(0, kept);
    this.codes = codes.subarray(0, kept);
  }

  private isDeclaredMissing(text: string): boolean | undefined {
    return this.declared.size > 0 ? this.declared.get(text) : undefined;
  }

  /** The raw column's texts as levels of a category: undefined where missing or unused. */
  labels(): (string | undefined)[] {
    return this.raw.texts.map((text, code) =>
      this.countsByCode[code] === 0 || (this.isDeclaredMissing(text) ?? isMissing(text)) ? undefined : text,
    );
  }

  /** The share that passes a test, judged on a spread of the texts so that a long column costs little. */
  roughShare(passes: (text: string) => boolean, of: "cells" | "texts" = "cells"): number {
    const step = Math.ceil(this.texts.length / PROBE_SIZE);
    let [passed, tried] = [0, 0];
    for (let i = 0; i < this.texts.length; i += step) {
      const weight = of === "cells" ? this.counts[i] : 1;
      tried += weight;
      if (passes(this.texts[i])) passed += weight;
    }
    return passed / tried;
  }

  /** How many cells have no value, given one value for each text. */
  failures(values: Float64Array): number {
    let count = 0;
    for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) count += this.counts[i];
    return count;
  }

  parse(parser: (text: string) => number): Float64Array {
    const values = new Float64Array(this.texts.length);
    for (let i = 0; i < values.length; i++) values[i] = parser(this.texts[i]);
    return values;
  }

  /** The column's numbers, with each text's value filled in. */
  fill(values: Float64Array): Float64Array {
    const { numbers, codes, texts } = this.raw;
    if (!codes || values.length === 0) return numbers;
    const byCode = new Float64Array(texts.length).fill(Number.NaN);
    for (let i = 0; i < values.length; i++) byCode[this.codes[i]] = values[i];
    for (let row = 0; row < codes.length; row++) if (codes[row] !== 0) numbers[row] = byCode[codes[row]];
    return numbers;
  }

  /** The first cells whose texts have no value. */
  firstFailures(values: Float64Array, most: number): { row: number; text: string }[] {
    const { codes = [], texts } = this.raw;
    const failed = new Set(this.codes.filter((_, i) => Number.isNaN(values[i])));
    const cells: { row: number; text: string }[] = [];
    for (let row = 0; row < codes.length && cells.length < most; row++)
      if (failed.has(codes[row])) cells.push({ row, text: texts[codes[row]] });
    return cells;
  }
}
