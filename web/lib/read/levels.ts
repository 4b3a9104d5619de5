import type { Column } from "../types/table.ts";

/** Past this many, levels are identifiers, whose order is of no use and would take longer than the reading. */
const MOST_SORTED_LEVELS = 10_000;

/** A category, from each row's index into `labels`. An undefined label is missing, and equal labels are one level. */
export function categoryColumn(name: string, codes: ArrayLike<number>, labels: readonly (string | undefined)[]): Column {
  const positions = new Map<string, number>();
  const positionOf = (label: string | undefined): number => {
    if (label === undefined) return Number.NaN;
    const known = positions.get(label);
    return known ?? positions.set(label, positions.size).size - 1;
  };
  if (labels.length <= MOST_SORTED_LEVELS) labels.toSorted().forEach(positionOf);
  const recode = new Float64Array(labels.map(positionOf));
  const values = new Float64Array(codes.length);
  for (let row = 0; row < values.length; row++) values[row] = recode[codes[row]];
  return { name, type: "category", values, levels: [...positions.keys()] };
}
