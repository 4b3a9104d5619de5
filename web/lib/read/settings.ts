import { CredenceError } from "../errors.ts";
import type { ReadSettings } from "../types/table.ts";

const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
const isCodes = (value: unknown): boolean =>
  Array.isArray(value) && value.every((code) => typeof code === "string" || typeof code === "number");
const isOneOf = (value: unknown, ...choices: unknown[]): boolean => choices.includes(value);
const isRecordOf = (value: unknown, accepts: (item: unknown) => boolean): boolean =>
  typeof value === "object" && value !== null && Object.values(value).every(accepts);

const RULES: Readonly<Record<keyof ReadSettings, [rule: string, accepts: (value: unknown) => boolean]>> = {
  name: ["text", (value) => typeof value === "string"],
  header: ["true or false", (value) => typeof value === "boolean"],
  delimiter: [
    "a tab, a space or one punctuation mark",
    (value) => typeof value === "string" && /^[\t -~]$/.test(value) && !/[a-z\d".+-]/i.test(value),
  ],
  decimal: ['"." or ","', (value) => isOneOf(value, ".", ",")],
  sheet: ["a name or a position from 0", (value) => typeof value === "string" || isCount(value)],
  missing: ["a list of codes, or such lists by column", (value) => isCodes(value) || isRecordOf(value, isCodes)],
  types: [
    '"number", "date" or "category" by column',
    (value) => isRecordOf(value, (type) => isOneOf(type, "number", "date", "category")),
  ],
  dateOrder: ['"day-first" or "month-first"', (value) => isOneOf(value, "day-first", "month-first")],
  skip: ["a whole number from 0 to 100,000", (value) => isCount(value) && (value as number) <= 100_000],
  encoding: ["the name of an encoding", (value) => typeof value === "string"],
};

export function badOption(name: string, rule: string, value: unknown): CredenceError {
  return new CredenceError("invalid-option", `The option ${name} must be ${rule}, not ${JSON.stringify(value)}.`);
}

export function checkSettings(settings: ReadSettings): void {
  for (const [name, [rule, accepts]] of Object.entries(RULES)) {
    const value = settings[name as keyof ReadSettings];
    if (value !== undefined && !accepts(value)) throw badOption(name, rule, value);
  }
}
