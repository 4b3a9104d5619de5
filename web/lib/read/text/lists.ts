// Survey tools write the answer to "tick all that apply" as a list of codes, and 1,2 also passes for a number.

const CODES = /^[1-9]\d?(?:,[1-9]\d?)*$/;

/** Whether a column's texts are such lists: surely, if one has three codes, or else possibly. */
export function areLists(texts: readonly string[]): "surely" | "possibly" | undefined {
  if (!texts.every((text) => text === "0" || CODES.test(text))) return undefined;
  const answers = [...new Set(texts)].map((text) => text.split(",").map(Number));
  const lists = answers.filter((codes) => codes.length > 1);
  if (lists.some((codes) => new Set(codes).size < codes.length)) return undefined;
  if (lists.some((codes) => codes.length > 2)) return "surely";
  // Halves, as in 1,5 and 2,5, are far more often a scale.
  if (lists.every(([, second]) => second === 5)) return undefined;
  const known = new Set(answers.map(([first]) => first));
  const reuseCodes = 3 * lists.filter(([, second]) => known.has(second)).length >= 2 * lists.length;
  const areInOrder = lists.every(([first, second]) => first < second && second <= 2 * known.size + 2);
  return (areInOrder && (reuseCodes || lists.length > 2)) ||
    (reuseCodes && answers.length - lists.length > 2 && lists.length < 2 * known.size)
    ? "possibly"
    : undefined;
}
