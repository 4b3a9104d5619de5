import { FIRST_YEAR, yearFrom } from "./dates.ts";

const TURN = FIRST_YEAR % 100;
/** Years this close on both sides of the turn belong together. */
const NEIGHBOURS = 15;
/** From here to the turn, a year is as likely to be past as to come. */
const FIRST_DOUBTFUL = 30;
const ABOUT_BIRTH = /birth|born|dob|geb|naiss|nacim/i;

export interface Century {
  firstYear: number;
  /** Such as "1935 to 1945". */
  span: string;
}

/** The year after the widest gap, on a circle of a hundred. A gap that would put years in the future counts half. */
function startOfRun(years: readonly number[]): number {
  const gaps = years.map((year, i) => ({
    year,
    width: ((year - (years.at(i - 1) as number) + 99) % 100) / (i > 0 && years[i - 1] >= TURN ? 2 : 1),
  }));
  const distance = (year: number) => Math.abs(year - FIRST_DOUBTFUL);
  return gaps.sort((a, b) => b.width - a.width || distance(a.year) - distance(b.year))[0].year;
}

/** The ways to give a column's two-digit years their centuries, the likeliest first. */
export function centuriesFor(name: string, digits: ReadonlySet<number>): Century[] {
  const years = [...digits].sort((a, b) => a - b);
  const before = years.findLast((year) => year < TURN) ?? -Infinity;
  const after = years.find((year) => year >= TURN) ?? Infinity;
  const isSplit = after - before < NEIGHBOURS;
  const start = startOfRun(years);
  const inOneRun = [1900 + start, 2000 + start];
  const candidates =
    isSplit || (before >= FIRST_DOUBTFUL && ABOUT_BIRTH.test(name))
      ? [...inOneRun, FIRST_YEAR]
      : [FIRST_YEAR, ...(before >= FIRST_DOUBTFUL ? inOneRun : [])];
  const bySpan = new Map<string, Century>();
  for (const firstYear of candidates) {
    const full = years.map((year) => yearFrom(firstYear, year));
    const span = [...new Set([Math.min(...full), Math.max(...full)])].join(" to ");
    if (Math.max(...full) < 2100 && !bySpan.has(span)) bySpan.set(span, { firstYear, span });
  }
  return [...bySpan.values()].slice(0, 2);
}
