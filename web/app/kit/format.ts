const NOT_AVAILABLE = "–";
const formats = new Map<string, Intl.NumberFormat>();

function write(value: number, options: Intl.NumberFormatOptions): string {
  if (Number.isNaN(value)) return NOT_AVAILABLE;
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat("en-US", { signDisplay: "negative", ...options });
  formats.set(key, format);
  return format.format(value).replace("E", "e").replaceAll("-", "−");
}

const magnitude = (value: number) => Math.floor(Math.log10(Math.abs(value)));
const needsExponent = (value: number) => value !== 0 && (Math.abs(value) < 9.9e-7 || Math.abs(value) >= 1e9);

/** Years read badly with a comma, so grouping starts at five digits. */
export const fixed = (value: number, decimals: number): string =>
  write(value, { minimumFractionDigits: decimals, maximumFractionDigits: decimals, useGrouping: "min2" });

export const count = (value: number): string => write(value, { maximumFractionDigits: 0 });

export const percent = (share: number, decimals = 0): string => `${fixed(100 * share, decimals)}%`;

/** At most this many significant digits, with no trailing zeros. */
export const significant = (value: number, digits = 3): string =>
  write(value, {
    maximumSignificantDigits: digits,
    notation: needsExponent(value) ? "scientific" : "standard",
    useGrouping: "min2",
  });

/** Rounded at the first digit of its error, and to at most `digits` significant ones. */
export function estimate(value: number, error: number, digits = 6): string {
  if (!Number.isFinite(value) || !(error > 0 && Number.isFinite(error))) return significant(value, digits);
  const place = Math.max(magnitude(Number(error.toPrecision(1))), magnitude(value) - digits + 1);
  if (place <= 0 && place >= -6) return fixed(value, -place);
  const rounded = Math.round(value / 10 ** place) * 10 ** place;
  return significant(rounded, Math.max(1, magnitude(rounded) - place + 1));
}

/** "−74.466 ± 0.003", or the value alone where it is exact. */
export function plusMinus(value: number, error: number, digits = 6): string {
  if (!(error > 0 && Number.isFinite(value))) return significant(value, digits);
  const shownError = Math.max(error, 10 ** (magnitude(value) - digits + 1));
  return `${estimate(value, shownError, digits)} ± ${significant(shownError, 1)}`;
}

/** "1 flower", "2 flowers". */
export const plural = (amount: number, one: string, many = `${one}s`): string =>
  `${count(amount)} ${amount === 1 ? one : many}`;

/** "a, b and c". */
export const list = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);

/** Milliseconds since 1970 as an ISO date, with the time of day only if there is one. */
export function date(milliseconds: number): string {
  const moment = new Date(milliseconds);
  if (Number.isNaN(moment.getTime())) return NOT_AVAILABLE;
  return moment
    .toISOString()
    .replace(/(T00:00)?:00\.000Z$|(\.000)?Z$/, "")
    .replace("T", " ");
}
