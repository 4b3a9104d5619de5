// Rows of totals and subtotals are told by their labels, and by their arithmetic.
import type { DecimalMark } from "../../types/table.ts";
import { parseNumber, unitOf } from "./numbers.ts";
import type { RawColumn, RawTable } from "./scanner.ts";

const SUM =
  "(?:grand |sub[- ]?|sous-)?totals?|sum(?:me|a)?|zwischensumme|gesamt(?:summe|ergebnis)?|ergebnis|totale|totaal|total général|合计|合計|小计|小計|итого?";
const MEAN = "average|mean|mittelwert";
const WORD = `(?:${SUM}|${MEAN})`;
export const TOTAL = new RegExp(`^${WORD}:?$`, "i");
/** Such as "East Total" and "Total for East". */
const OF_GROUP = new RegExp(`^(?:(.+?)[\\s:,(-]+${WORD}[):]?|${WORD}[\\s:,(-]+(?:(?:for|of) )?(.+?)\\)?)$`, "i");
const EVERYTHING = /^(?:all|overall)$/i;
const ANY_WORD = new RegExp(`${WORD}|${EVERYTHING.source}`, "i");
const IS_MEAN = new RegExp(MEAN, "i");

const LONGEST_LABEL = 80;
/** Past this, a column holds identifiers. */
const MOST_LABELS = 100_000;
/** Totals without a label are looked for only in a table that someone could have laid out by hand. */
const MOST_ROWS_LAID_OUT = 10_000;
/** A total is compared with the rows up to this many other totals away. */
const REACH = 60;
const MOST_COLUMNS_ADDED = 30;
const ROWS_TRIED = 100;
/** Displayed figures are rounded. */
const TOLERANCE = 0.002;
/** So many digits do not agree by chance. */
const CONVINCING_DIGITS = 4;

interface Labelled {
  row: number;
  label: string;
  /** "Subtotal" is sure. "Total" is likely, but can be a level. "Total fat" is a total only if its figures prove it. */
  claim: "sure" | "likely" | "weak";
}

function claimOf(label: string, isOnce: boolean, isGroup: (text: string) => boolean): Labelled["claim"] | undefined {
  if (/\b(?:sub[- ]?|grand |sous-)total|zwischensumme/i.test(label)) return "sure";
  if (TOTAL.test(label)) return IS_MEAN.test(label) ? "weak" : "likely";
  const [matched, before, after] = OF_GROUP.exec(label) ?? [];
  if (!matched) return EVERYTHING.test(label) ? "weak" : undefined;
  if (IS_MEAN.test(label) || !isGroup(before ?? after)) return "weak";
  return before && isOnce && /total/i.test(label) ? "sure" : "likely";
}

function labelledRows({ columns }: RawTable, skipped: ReadonlySet<number>): Labelled[] {
  const found = new Map<number, Labelled>();
  for (const { codes, texts, numbers } of columns) {
    if (!codes || texts.length > MOST_LABELS) continue;
    const isLabel = texts.map((text) => text.length <= LONGEST_LABEL && ANY_WORD.test(text));
    if (!isLabel.includes(true)) continue;
    const counts = new Int32Array(texts.length);
    for (const code of codes) counts[code]++;
    const groups = new Set(texts);
    const isGroup = (text: string) => groups.has(text) || (/^\d+$/.test(text) && numbers.includes(Number(text)));
    const claims = texts.map((text, code) => (isLabel[code] ? claimOf(text, counts[code] === 1, isGroup) : undefined));
    codes.forEach((code, row) => {
      const claim = claims[code];
      if (claim && !skipped.has(row) && (found.get(row)?.claim ?? "weak") === "weak")
        found.set(row, { row, label: texts[code], claim });
    });
  }
  return [...found.values()].sort((a, b) => a.row - b.row);
}

/** A column's numbers, whatever their style, added up from the top. */
class Figures {
  private readonly column: RawColumn;
  private readonly parsed: number[] = [];
  private readonly mark: DecimalMark;
  private sums?: { sum: Float64Array; count: Int32Array };
  private readonly leftOut: Uint8Array;

  constructor(column: RawColumn, mark: DecimalMark, leftOut: Uint8Array) {
    [this.column, this.mark, this.leftOut] = [column, mark, leftOut];
  }

  at(row: number): number {
    const { numbers, codes, texts } = this.column;
    const code = codes?.[row];
    if (!code) return numbers[row];
    this.parsed[code] ??= parseNumber(texts[code], this.mark, unitOf(texts[code]));
    return this.parsed[code];
  }

  /** Of the rows from `start` up to `end`. */
  over(start: number, end: number): { sum: number; count: number } {
    const { length } = this.leftOut;
    if (!this.sums) {
      const [sum, count] = [new Float64Array(length + 1), new Int32Array(length + 1)];
      for (let row = 0; row < length; row++) {
        const value = this.leftOut[row] ? Number.NaN : this.at(row);
        sum[row + 1] = sum[row] + (Number.isFinite(value) ? value : 0);
        count[row + 1] = count[row] + Number(Number.isFinite(value));
      }
      this.sums = { sum, count };
    }
    return { sum: this.sums.sum[end] - this.sums.sum[start], count: this.sums.count[end] - this.sums.count[start] };
  }
}

interface Agreement {
  /** Of the row's figures other than 0. */
  share: number;
  digits: number;
  /** How many rows were added. */
  rows: number;
}

/** How far a row's figures are the sums, or the means, of some other rows. */
function agreement(columns: Figures[], row: number, [start, end]: number[], isMean = false): Agreement {
  let [tried, agreed, digits, rows] = [0, 0, 0, 0];
  for (const column of columns) {
    const value = column.at(row);
    if (!value) continue;
    const { sum, count } = column.over(start, end);
    const isClose = (other: number) => Math.abs(other - value) <= TOLERANCE * Math.abs(value);
    // A year or a rate beside the sums says nothing either way.
    if (!isMean && count > 1 && isClose(sum / count)) continue;
    tried++;
    if (!isClose(isMean ? sum / count : sum)) continue;
    agreed++;
    digits += Math.min(3, `${Math.abs(value)}`.replace(/^[0.]+|\.|0+$/g, "").length);
    rows = Math.max(rows, count);
  }
  return { share: agreed / tried, digits, rows };
}

/** The labelled rows whose figures add up from the rows above them, below them, or in the whole table. */
function provenTotals(labelled: Labelled[], columns: Figures[], rowCount: number): Labelled[] {
  const edges = [0, ...labelled.map(({ row }) => row), rowCount];
  const addsUp = (k: number, reach: number, fewestRows: number) => {
    const { row, label, claim } = labelled[k];
    const spans = edges
      .slice(Math.max(0, k + 1 - reach), k + 2 + reach)
      .map((edge) => [Math.min(edge, row), Math.max(edge, row)]);
    return [...spans, [0, rowCount]].some((span) => {
      const { share, digits, rows } = agreement(columns, row, span, IS_MEAN.test(label));
      return share >= 0.5 && rows >= fewestRows && (claim !== "weak" || digits >= CONVINCING_DIGITS);
    });
  };
  return [false, true].flatMap((isWeak) => {
    const places = labelled.flatMap(({ claim }, k) => ((claim === "weak") === isWeak ? k : []));
    // Among many rows of a level named Total, a few add up by chance.
    const tried = places.slice(0, ROWS_TRIED);
    if (2 * tried.filter((k) => addsUp(k, 2, 2)).length < tried.length) return [];
    return places.filter((k) => addsUp(k, 2, isWeak ? 2 : 1) || addsUp(k, REACH, 2)).map((k) => labelled[k]);
  });
}

/** Rows that hold nothing but the sums of those above: the last, and any that lack a label where others have one. */
function unlabelledTotals(table: RawTable, columns: Figures[], leftOut: Uint8Array, mark: DecimalMark): number[] {
  const isEmpty = ({ numbers, codes }: RawColumn, row: number) => !codes?.[row] && Number.isNaN(numbers[row]);
  const labels = table.columns.filter((column) => !isEmpty(column, 0)).slice(0, 2);
  const rows: number[] = [];
  let figures = columns;
  const addsUp = (row: number, from: number, neededDigits: number) => {
    const { share, digits, rows: added } = agreement(figures, row, [from, row]);
    return share === 1 && added > 1 && digits >= neededDigits;
  };
  for (let row = 2; row < table.rowCount && rows.length < ROWS_TRIED; row++) {
    const isUnlabelled = labels.some((column) => isEmpty(column, row));
    // In a series that doubles, every row is nearly the sum of those above.
    const isLast = row === table.rowCount - 1 && !addsUp(row - 1, 0, 1);
    if (leftOut[row] || !(isUnlabelled || isLast)) continue;
    const isExpected = isUnlabelled && (isLast || rows.length > 0);
    const neededDigits = CONVINCING_DIGITS + (isExpected ? -1 : 1);
    if (!addsUp(row, rows.at(-1) ?? 0, neededDigits) && !addsUp(row, 0, neededDigits)) continue;
    rows.push(row);
    leftOut[row] = 1;
    figures = figuresOf(table, mark, leftOut);
  }
  return rows;
}

const figuresOf = ({ columns }: RawTable, mark: DecimalMark, leftOut: Uint8Array): Figures[] =>
  columns
    .slice(0, MOST_COLUMNS_ADDED)
    .flatMap((column) => (column.besideTimes ? [] : new Figures(column, mark, leftOut)));

/** The rows that are totals, and those that only their label says so of. `skipped` rows are no data either. */
export function findTotals(
  table: RawTable,
  skipped: ReadonlySet<number>,
  mark: DecimalMark,
): { totals: number[]; doubtful: { row: number; label: string }[] } {
  const labelled = labelledRows(table, skipped);
  const isLaidOut = table.rowCount <= MOST_ROWS_LAID_OUT;
  if (labelled.length === 0 && !isLaidOut) return { totals: [], doubtful: [] };
  const leftOut = new Uint8Array(table.rowCount);
  for (const row of [...skipped, ...labelled.map(({ row }) => row)]) leftOut[row] = 1;
  const columns = figuresOf(table, mark, leftOut);
  const withFigures = labelled.filter(({ row }) => columns.some((column) => !Number.isNaN(column.at(row))));
  const sure = withFigures.filter(({ claim }) => claim === "sure");
  const totals = new Set([...provenTotals(withFigures, columns, table.rowCount), ...sure]);
  return {
    totals: [
      ...Array.from(totals, ({ row }) => row),
      ...(isLaidOut ? unlabelledTotals(table, columns, leftOut, mark) : []),
    ],
    doubtful: withFigures.filter((row) => row.claim === "likely" && !totals.has(row)),
  };
}
