import type { Note } from "../../types/common.ts";
import type { Column, ColumnType } from "../../types/table.ts";
import { listed } from "../wording.ts";
import { orderedCategory, type StoredColumn } from "./stored.ts";

/** Each code's label, or else the code. Codes that share a label stay apart, as "Other (8)" and "Other (9)". */
export function levelNames<Code>(codes: readonly Code[], labels: ReadonlyMap<Code, string>): string[] {
  const names = codes.map((code) => labels.get(code) || String(code));
  const uses = new Map<string, number>();
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  return names.map((name, i) => (uses.get(name) === 1 ? name : `${name} (${codes[i]})`));
}

/**
 * A column whose every value has a label is a category, in the order of its codes. With only some labelled, such as
 * the ends of a scale, it is a measurement.
 */
export function applyValueLabels({ valueLabels, ...column }: StoredColumn, wanted: ColumnType | undefined): Column {
  if (!valueLabels || (wanted ?? "category") !== "category") return column;
  const { name, values } = column;
  const used = new Set<number>();
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    if (!wanted && !valueLabels.has(value)) return column;
    used.add(value);
  }
  if (used.size === 0) return column;
  const codes = [...used].sort((a, b) => a - b);
  const places = new Map(codes.map((code, place) => [code, place]));
  const placed = values.map((value) => places.get(value) ?? Number.NaN);
  return { ...column, ...orderedCategory(name, placed, levelNames(codes, valueLabels)), ordered: true };
}

/** A label on one value among measurements is often a code, such as 99 for "Refused", that nobody declared missing. */
export function partlyLabelledNotes(stored: readonly StoredColumn[], isLeftAsNumbers: (j: number) => boolean): Note[] {
  const found = stored.flatMap(({ name, values, valueLabels }, j) => {
    const code = valueLabels && isLeftAsNumbers(j) ? values.find((value) => valueLabels.has(value)) : undefined;
    return code === undefined ? [] : [{ name, code, label: valueLabels?.get(code) as string }];
  });
  if (found.length === 0) return [];
  const [{ code, label }] = found;
  const message = `Only some values of ${listed(found.map(({ name }) => name))} have labels, such as ${listed([label])} for ${code}, so they were read as numbers. List any code that means missing, or set the type to category to use the labels.`;
  return [{ code: "partly-labelled", message }];
}
