// An apostrophe keeps a spreadsheet from running text as a formula. Apostrophes that are already in such a place get
// one more, so that reading can undo the guard.

const SIGN = "[=+\\-@＝＋－＠]";
const AT_START = new RegExp(`^'*(?:\\s*${SIGN}|[\\t\\r\\n])`);
const ANY_SIGN = new RegExp(`${SIGN}|[\\t\\r\\n]`);
const SIGNED_NUMBER = /^[-+]\p{Sc}?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?%?$/u;

/** A spreadsheet that is set to another separator ignores the quotes, and starts a new cell at each of its own. */
const after = (separators: string): string => `[${separators}](?=['" ]*${SIGN})`;
const INSIDE = {
  ",": new RegExp(`${after(";\\t\\r\\n")}|,(?='['" ]*${SIGN})`, "g"),
  ";": new RegExp(after(",;\\t\\r\\n"), "g"),
};
const GUARDS_INSIDE = new RegExp(`([,;\\t\\r\\n])'(?=['" ]*${SIGN})`, "g");

export type Separator = keyof typeof INSIDE;

export function guarded(text: string, separator: Separator): string {
  if (!ANY_SIGN.test(text)) return text;
  const inside = text.replace(INSIDE[separator], "$&'");
  return AT_START.test(text) && !SIGNED_NUMBER.test(text) ? `'${inside}` : inside;
}

export function unguarded(text: string): string {
  if (!text.includes("'")) return text;
  const inside = text.replace(GUARDS_INSIDE, "$1");
  return inside[0] === "'" && AT_START.test(inside) ? inside.slice(1) : inside;
}
