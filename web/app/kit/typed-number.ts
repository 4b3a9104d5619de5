export interface Bounds {
  min?: number | undefined;
  max?: number | undefined;
  /** Above zero. */
  positive?: boolean;
  integer?: boolean;
}

const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** A thousand to some readers, and one to others. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/**
 * The number that a user typed, with a decimal point or comma, or else what is wrong with it. A browser's own number
 * field goes by its locale, and drops a comma that it does not expect without a word.
 */
export function readNumber(
  typed: string,
  { min = -Infinity, max = Infinity, positive, integer }: Bounds,
): number | string {
  const text = typed.trim().replaceAll("−", "-");
  const value = Number(text.replace(",", "."));
  if (AMBIGUOUS.test(text)) return `Type ${text.replace(",", "")} or ${value}: that comma could mean either.`;
  if (!NUMBER.test(text) || !Number.isFinite(value)) return "Type a number.";
  if (integer && !Number.isInteger(value)) return "Type a whole number.";
  if (positive && value <= 0) return "Type a number above 0.";
  if (value < min) return `Type ${min} or more.`;
  return value > max ? `Type ${max} or less.` : value;
}
