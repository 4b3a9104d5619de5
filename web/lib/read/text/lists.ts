// Survey tools write the answer to "tick all that apply" as a list of codes, and 1,2 also passes for a number.

/** One whole number, which may be a code for missing, or several short ones. */
const ANSWER = /^(?:-?\d{1,3}|\d\d?(?:, ?[1-9]\d?)+)$/;

export const haveShapeOfLists = (texts: readonly string[]): boolean => texts.every((text) => ANSWER.test(text));

/** Whether a column's texts are such lists: surely, if one cannot be a number, or else possibly. */
export function areLists(texts: readonly string[], delimiter: string): "surely" | "possibly" | undefined {
  if (!haveShapeOfLists(texts)) return undefined;
  const answers = [...new Set(texts)].map((text) => text.split(",").map(Number));
  const lists = answers.filter((codes) => codes.length > 1);
  if (lists.some((codes) => new Set(codes).size < codes.length)) return undefined;
  if (lists.some((codes) => codes.length > 2) || texts.some((text) => text.includes(" "))) return "surely";
  // Halves, as in 1,5 and 2,5, are far more often a scale.
  if (lists.every(([, second]) => second === 5)) return undefined;

  const known = new Set(answers.map(([first]) => first));
  const reused = lists.filter(([, second]) => known.has(second)).length / lists.length;
  const areInOrder = lists.every(([first, second]) => first < second && second <= 2 * known.size + 2);
  const singles = answers.length - lists.length;
  const signs = [areInOrder, reused > 0.6, areInOrder && lists.length > 2, reused > 0.6 && singles > 2];
  // Between commas, decimal commas are rare, so one sign is enough to ask.
  const needed = delimiter === "," && singles > 0 ? 1 : 2;
  return signs.filter(Boolean).length >= needed ? "possibly" : undefined;
}
