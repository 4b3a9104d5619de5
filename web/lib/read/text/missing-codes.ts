import type { Column, DecimalMark, MissingCodes, SuspectedCode } from "../../types/table.ts";
import { otherMark, parseNumber } from "./numbers.ts";
import type { ColumnRules } from "./rules.ts";

const MOST_CODES_AT_AN_END = 6;
const SAMPLE_SIZE = 2000;
/** Such as 99, -9, 99.9, 999000, 98 and 9997. */
const USUAL_CODE = /^-?(?:0\.99|9+\.?9+|9{3,}0+|9+[78])$|^-9$/;
/** Such as 96, 77 and 888, which are codes only if they recur or stand beside a usual one. */
const RARER_CODE = /^(?:9+[56]|([678])\1+)$/;

/** Codes match by value, so -99.99 also finds "-99,990". */
export function blankCodes(values: Float64Array, codes: MissingCodes, mark: DecimalMark): void {
  for (const code of codes) {
    const readings = typeof code === "number" ? [code] : [parseNumber(code, mark), parseNumber(code, otherMark(mark))];
    const value = readings.find((reading) => !Number.isNaN(reading));
    if (value === undefined) continue;
    for (let i = 0; i < values.length; i++) if (values[i] === value) values[i] = Number.NaN;
  }
}

type Range = [least: number, greatest: number];

/** The range of the values that lie strictly between two others. */
function rangeWithin(values: Float64Array, [above, below]: Range): Range {
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < least && value > above) least = value;
    if (value > greatest && value < below) greatest = value;
  }
  return [least, greatest];
}

function countOf(values: Float64Array, value: number): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (values[i] === value) count++;
  return count;
}

const isUsualCode = (value: number): boolean => USUAL_CODE.test(`${value}`) && (value < 0 || value >= 97);
const mayBeCode = (value: number): boolean =>
  isUsualCode(value) || RARER_CODE.test(`${value}`) || (value < 0 && Number.isInteger(value));

/** Each end's values from the outside in, up to the first that cannot be a code. */
function ends(values: Float64Array): [low: number[], high: number[]] {
  const found: [number[], number[]] = [[], []];
  const bounds: Range = [-Infinity, Infinity];
  for (let open = [0, 1]; open.length > 0; ) {
    const range = rangeWithin(values, bounds);
    for (const end of open) found[end].push(range[end]);
    open = open.filter((end) => mayBeCode(range[end]) && found[end].length <= MOST_CODES_AT_AN_END);
    for (const end of open) bounds[end] = range[end];
  }
  return found;
}

/** The codes at both ends that lie apart from the rest. They are judged together, or 98 would hide 99. */
function suspectsIn(values: Float64Array): number[] {
  const [low, high] = ends(values);
  const recurs = (code: number) => countOf(values, code) >= Math.max(3, 0.01 * values.length);
  let best: number[] = [];
  for (const [lowCount, least] of low.entries()) {
    for (const [highCount, greatest] of high.entries()) {
      if (lowCount + highCount <= best.length || !(greatest > least)) continue;
      const [below, above] = [low.slice(0, lowCount), high.slice(0, highCount)];
      const areApart = (codes: number[], edge: number) => {
        if (codes.length === 0) return true;
        const hasUsual = codes.some(isUsualCode);
        const gap = Math.abs((codes.at(-1) as number) - edge);
        // Beside -9, a run of negative numbers that goes on into the rest is a scale.
        const standAlone =
          lowCount === 1 ? hasUsual || greatest >= 10 : (hasUsual && low[0] + lowCount < 0) || least > 2;
        const areOnlyNegatives = codes.every((code) => code < 0) && least >= 0 && standAlone;
        return (gap > greatest - least || areOnlyNegatives) && (hasUsual || codes.every(recurs));
      };
      if (areApart(below, least) && areApart(above, greatest)) best = [...below, ...above];
    }
  }
  return best;
}

/** Other codes than the usual ones have to recur, so a sample tells whether a long column is worth more passes. */
function mayHaveCodes(values: Float64Array): boolean {
  if (values.length <= SAMPLE_SIZE) return true;
  const range = rangeWithin(values, [-Infinity, Infinity]);
  if (range.some(isUsualCode) || !range.some(mayBeCode)) return range.some(isUsualCode);
  // Steps of the golden ratio fall in with no pattern of the rows.
  const sample = Float64Array.from(
    { length: SAMPLE_SIZE },
    (_, i) => values[Math.floor(((i * 0.618034) % 1) * values.length)],
  );
  return suspectsIn(sample).length > 0;
}

export function suspectCodes(columns: readonly Column[], rules: readonly ColumnRules[]): SuspectedCode[] {
  const suspects = new Map<number, SuspectedCode>();
  columns.forEach(({ name, type, values }, j) => {
    for (const value of type === "number" && mayHaveCodes(values) ? suspectsIn(values) : []) {
      if (rules[j].notMissing?.some((code) => Number(code) === value)) continue;
      const suspect = suspects.get(value) ?? { value, count: 0, columns: [] };
      suspect.count += countOf(values, value);
      suspect.columns.push(name);
      suspects.set(value, suspect);
    }
  });
  return [...suspects.values()];
}
