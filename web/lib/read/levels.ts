import type { Column } from "../types/table.ts";

/** Turns `values`, indices into `labels`, into a category with sorted levels. An undefined label is missing. */
export function categoryColumn(name: string, values: Float64Array, labels: readonly (string | undefined)[]): Column {
  const levels = [...new Set(labels)].filter((label) => label !== undefined).sort();
  const positions = new Map<string | undefined, number>(levels.map((level, i) => [level, i]));
  const recode = Float64Array.from(labels, (label) => positions.get(label) ?? Number.NaN);
  for (let i = 0; i < values.length; i++) values[i] = recode[values[i] as number] ?? Number.NaN;
  return { name, type: "category", values, levels };
}
