import { CredenceError } from "../errors.ts";

const EXPORT = "Export the table as CSV or xlsx";

export function unsupported(what: string, remedy = EXPORT): CredenceError {
  return new CredenceError("unsupported-format", `The file is ${what}. ${remedy}.`);
}

export function emptyFile(): CredenceError {
  return new CredenceError("empty-file", "The file is empty: it has no rows of data.");
}

/** How V8, SpiderMonkey and JavaScriptCore say that memory ran out. */
const NO_MEMORY = /allocation failed|out of memory/i;

/** Readers and their libraries throw plain errors where a file is not as its format says. */
export function asReadingFailure(cause: unknown): CredenceError {
  if (cause instanceof CredenceError) return cause;
  const reason = cause instanceof Error ? cause.message : String(cause);
  if (NO_MEMORY.test(reason)) {
    const message = "There is not enough memory to read the file. Keep only the rows and columns you need.";
    return new CredenceError("out-of-memory", message, { cause });
  }
  const message = `The file is damaged or incomplete (${reason.slice(0, 200)}). Save or download it again.`;
  return new CredenceError("damaged-file", message, { cause });
}
