export const formatCount = (count: number): string => count.toLocaleString("en-US");

/** "1 row", "2,500 rows". */
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

const LONGEST_QUOTE = 60;

export const quoted = (text: string): string =>
  `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;

/** Up to six quoted names, and how many more there are. */
export function listed(names: readonly string[]): string {
  const shown = names.slice(0, 6).map(quoted);
  if (names.length > shown.length) shown.push(`${formatCount(names.length - shown.length)} more`);
  return new Intl.ListFormat("en-GB").format(shown);
}
