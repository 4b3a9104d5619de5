import { unguarded } from "../formula-guard.ts";
import { parseDate } from "./dates.ts";
import { parseNumber, unitOf } from "./numbers.ts";

/** A measure is a number with a unit or a currency. */
export type CellKind = "missing" | "number" | "measure" | "date" | "text";

export const isValue = (kind: CellKind): boolean => kind !== "missing" && kind !== "text";

/** `isNormal` says that the text's accents are known to be composed, and its line ends to be line feeds. */
export function cleanText(raw: string, isNormal: boolean, mayBeGuarded: boolean): string {
  const text = (isNormal ? raw : raw.normalize().replace(/\r\n?/g, "\n")).trim();
  return mayBeGuarded ? unguarded(text).trim() : text;
}

const LONGEST_MISSING = 7;
const MISSING =
  /^(?:|NA|[Nn]\/[Aa]|NaN|nan|NaT|NULL|null|<NA>|\\N|[?.]|#(?:N\/A|(?:DIV\/0|VALUE|REF|NUM|NULL)!|NAME\?))$/;
const MISSING_AMONG_VALUES = /^(?:n[./]?[ad]\.?|-?nan|null|nil|none|missing|unknown|#nv|[-–—]+|\.+|…|\*+|:)$/i;

export const isMissing = (text: string): boolean => text.length <= LONGEST_MISSING && MISSING.test(text);

/** Among numbers and dates more spellings mean missing: in a category, "None" or "Na" can be a real level. */
export const isMissingValue = (text: string): boolean =>
  isMissing(text) || (text.length <= LONGEST_MISSING && MISSING_AMONG_VALUES.test(text));

export const isNumber = (text: string, unit?: string): boolean =>
  !Number.isNaN(parseNumber(text, ".", unit)) || !Number.isNaN(parseNumber(text, ",", unit));

export const isDate = (text: string): boolean =>
  !Number.isNaN(parseDate(text, "day-first")) || !Number.isNaN(parseDate(text, "month-first"));

export function kindOf(text: string): CellKind {
  if (isMissingValue(text)) return "missing";
  if (isNumber(text)) return "number";
  if (isDate(text)) return "date";
  const unit = unitOf(text);
  return unit && isNumber(text, unit) ? "measure" : "text";
}
