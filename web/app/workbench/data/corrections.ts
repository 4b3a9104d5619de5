import type { MissingCodes, ReadSettings } from "credence";
import { own } from "../project/records.ts";

export interface Correctable {
  settings: ReadSettings;
  onChange(settings: ReadSettings): void;
}

const isList = (missing: ReadSettings["missing"]): missing is MissingCodes => Array.isArray(missing);

/** Undefined if the user has not said. An empty list is their word that the column has no such codes. */
export const codesOf = ({ missing }: ReadSettings, column: string): MissingCodes | undefined =>
  isList(missing) ? missing : own(missing, column);

/** Changes the missing codes of some columns. A list for the whole file is first spelled out for each of `all`. */
export function withCodes(
  settings: ReadSettings,
  all: string[],
  some: string[],
  change: (codes: MissingCodes) => MissingCodes,
): ReadSettings {
  const entries = all.map((column) => {
    const codes = codesOf(settings, column);
    return [column, some.includes(column) ? change(codes ?? []) : codes];
  });
  // Codes of columns that another layout or sheet would bring back are kept.
  const before = isList(settings.missing) ? {} : settings.missing;
  return { ...settings, missing: { ...before, ...Object.fromEntries(entries.filter(([, codes]) => codes)) } };
}

/** Codes are typed with semicolons between them, since a comma can be a decimal mark. */
export const parseCodes = (text: string): string[] =>
  text
    .replaceAll("−", "-")
    .split(";")
    .map((code) => code.trim())
    .filter(Boolean);

/** The user's word that a number which looks like a code is a real value. */
export function withRealValue(settings: ReadSettings, columns: string[], value: number): ReadSettings {
  const entries = columns.map((column) => [column, [...(own(settings.notMissing, column) ?? []), value]]);
  return { ...settings, notMissing: { ...settings.notMissing, ...Object.fromEntries(entries) } };
}
