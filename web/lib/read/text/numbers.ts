import type { DecimalMark } from "../../types/table.ts";

const LONGEST_NUMBER = 400;

export const otherMark = (mark: DecimalMark): DecimalMark => (mark === "." ? "," : ".");

function numberPattern(mark: DecimalMark): RegExp {
  const grouped = `[1-9]\\d{0,2}(?<group>[${otherMark(mark)} '’])(?:\\d{2,3}\\k<group>)*\\d{3}`;
  return new RegExp(`^[-+]?(?:(?:${grouped}|\\d+)(?:[${mark}]\\d*)?|[${mark}]\\d+)(?:[eE][-+]?\\d+|D[-+]\\d+)?$`);
}

const PATTERNS = { ".": numberPattern("."), ",": numberPattern(",") };
const GROUPING = { ".": /[, '’]/g, ",": /[. '’]/g };

/** Writes full-width digits, no-break spaces, typographic minus signs and accountants' negatives the plain way. */
function plainSpelling(text: string): string {
  return text
    .replace(/[\u00a0\u2009\u202f\uff0b-\uff19]/g, (character) => character.normalize("NFKC"))
    .replace(/^[−–-] ?/, "-")
    .replace(/^\( ?([^-]+?) ?\)$|^([^-]+)-$/, "-$1$2");
}

/** The number that a cell holds, or NaN. `unit` is taken off first. */
export function parseNumber(cell: string, mark: DecimalMark, unit?: string): number {
  if (cell.length > LONGEST_NUMBER) return Number.NaN;
  let text = unit ? cell.replace(unit, "").trim() : cell;
  if (!PATTERNS[mark].test(text)) {
    if (!/^[^A-HJ-Za-hj-z]/.test(text)) return Number.NaN;
    text = plainSpelling(text);
    if (/^[-+]?(?:inf|infinity|∞)$/i.test(text)) return text[0] === "-" ? -Infinity : Infinity;
    if (!PATTERNS[mark].test(text)) return Number.NaN;
  }
  return Number(text.replace(GROUPING[mark], "").replace(",", ".").replace("D", "e"));
}

/** Letters count as a unit after a space, or when they are a common one: "1A" and "2A" are labels. */
const UNIT = /\p{Sc}|(?<=\d\s?)(?:%|°[CF]?|[kmµ]?g|[kcm]?m|m[lL]|lbs?)$|(?<=\d[^\S\t\n])\p{L}[\p{L}/²³]{0,11}$/u;

export const unitOf = (text: string): string | undefined => UNIT.exec(text)?.[0];

/** True for 1.234 and 1,234, which are numbers under both marks, a thousand times apart. */
export const isAmbiguousNumber = (text: string): boolean => /(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,eE])/.test(text);
