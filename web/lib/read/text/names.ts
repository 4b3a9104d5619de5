import type { Note } from "../../types/common.ts";
import { listed } from "../wording.ts";
import { headerCells } from "./body.ts";
import { usualWidth } from "./head.ts";
import type { Layout } from "./layout.ts";
import { hasNumbers, type RawColumn } from "./scanner.ts";

export interface PlacedName {
  name: string;
  index: number;
}

const ROW_NAMES = "rownames";

const filledLength = (cells: readonly string[]): number => cells.findLastIndex(Boolean) + 1;

/** Keeps each name that appears more than once. */
function repeated(names: readonly string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(names.filter((name) => name !== "" && seen.size === seen.add(name).size));
}

/** What the header calls each column of the file; empty where it does not say. */
export function writtenNames({ header, headerExtras, data }: Layout): string[] {
  const width = usualWidth(data);
  if (!header) return new Array(width).fill("");

  const cells = headerCells(header, width);
  const full = data.filter((row) => row.cells.length === width);
  const hasRowNames =
    cells.length === width - 1 &&
    full.some((row) => filledLength(row.cells) === width) &&
    repeated(full.map((row) => row.cells[0])).size === 0;
  if (hasRowNames) cells.unshift("");

  // Under names on several levels, pandas gives the index's name a row of its own.
  const last = headerExtras.at(-1);
  if (headerExtras.length > 1 && last && last.index > header.index && filledLength(last.cells) === 1)
    cells[0] = last.cells[0];

  // The other header rows come in only where a name is blank or repeated.
  const unclear = repeated(cells).add("");
  const block = [header, ...headerExtras].sort((a, b) => a.index - b.index);
  return Array.from({ length: Math.max(width, filledLength(cells)) }, (_, j) => {
    const name = cells[j] ?? "";
    const parts = unclear.has(name) ? block.map((row) => (row === header ? name : (row.cells[j] ?? ""))) : [name];
    return parts.join(" ").replace(/\s+/g, " ").trim();
  });
}

const isEmpty = (column: RawColumn): boolean => !hasNumbers(column) && !column.codes?.some(Boolean);

const isRowNumbers = ({ numbers, besideTimes }: RawColumn): boolean =>
  !besideTimes && numbers[0] <= 1 && numbers.every((number, i) => number === numbers[0] + i);

/** The columns worth keeping, each with a name of its own and its place in the file. */
export function nameColumns(
  written: readonly string[],
  columns: readonly RawColumn[],
  notes: Note[],
): { kept: PlacedName[]; rowNumbers?: PlacedName } {
  let rowNumbers: PlacedName | undefined;
  let kept = written
    .map((name, index) => ({ name, index }))
    .filter(({ name, index }) => name || !isEmpty(columns[index]));
  if (kept.length > 1 && kept[0].name === "" && kept[1].name !== "") {
    if (isRowNumbers(columns[kept[0].index])) {
      [rowNumbers, ...kept] = kept;
      notes.push({ code: "row-numbers", message: "The first column only numbers the rows, so it was left out." });
    } else kept[0].name = ROW_NAMES;
  }

  const names = uniqueNames(
    kept.map(({ name }) => name),
    notes,
  );
  return { kept: kept.map(({ index }, j) => ({ name: names[j], index })), rowNumbers };
}

/** A blank name becomes V1, V2 and so on, and a repeated one is numbered. */
export function uniqueNames(written: readonly string[], notes: Note[]): string[] {
  const names = written.map((name, j) => name || `V${j + 1}`);
  const clashing = repeated(names);
  const taken = new Set(names);
  const copies = new Map<string, number>();
  const unique = names.map((name) => {
    let copy = (copies.get(name) ?? 0) + 1;
    while (copy > 1 && taken.has(`${name}_${copy}`)) copy++;
    copies.set(name, copy);
    return copy === 1 ? name : `${name}_${copy}`;
  });
  if (clashing.size > 0) {
    const message = `More than one column is named ${listed([...clashing])}, so the later ones end in _2, _3 and so on.`;
    notes.push({ code: "renamed-columns", message });
  }
  return unique;
}
