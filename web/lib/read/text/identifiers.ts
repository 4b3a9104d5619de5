import type { RawColumn } from "./scanner.ts";

const DIGITS = /^\d+$/;

/** Digits that a number would change, such as 08791 or 900719925474099301. A month or an hour such as 07 is a number. */
export const isIdentifier = (text: string): boolean =>
  text.length > 2 && DIGITS.test(text) && (text[0] === "0" || (text.length > 15 && `${Number(text)}` !== text));

/** An identifier, if the column has one and holds only digits. `texts` are its cells that the scan did not read. */
export function identifierAmong(texts: readonly string[], { numbers }: RawColumn): string | undefined {
  const example = texts.every((text) => DIGITS.test(text)) ? texts.find(isIdentifier) : undefined;
  return example && !numbers.some((number) => number < 0 || number % 1 > 0) ? example : undefined;
}
