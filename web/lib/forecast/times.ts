import type { Column } from "../types/table.ts";

const ISO_DATE = /^\d{4}-\d\d(-\d\d(?<clock>[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(?<zone>Z|[+-]\d\d:\d\d)?)?)?$/;
const QUARTER = /^(?<year>\d{4})[ -]?Q(?<quarter>[1-4])$/i;
const PACKED_DATE = /^(?<year>(18|19|20|21)\d\d)(?<month>0[1-9]|1[0-2])(?<day>0[1-9]|[12]\d|3[01])?$/;

/** A time without a zone is UTC, as in a file. */
function fromText(text: string): number {
  const { year, quarter } = QUARTER.exec(text)?.groups ?? {};
  if (year) return Date.UTC(Number(year), 3 * Number(quarter) - 3);
  const parts = ISO_DATE.exec(text)?.groups;
  return parts ? Date.parse(text.replace(" ", "T") + (parts.clock && !parts.zone ? "Z" : "")) : Number.NaN;
}

/** 202403 and 20240331. A counter passes 202413 on its way to 202501, so only dates match on both sides of a hundred. */
function fromPacked(values: Float64Array): Float64Array | undefined {
  const times = new Float64Array(values.length).fill(Number.NaN);
  const hundreds = new Set<number>();
  for (const [row, value] of values.entries()) {
    if (Number.isNaN(value)) continue;
    const parts = PACKED_DATE.exec(String(value))?.groups;
    if (!parts) return undefined;
    times[row] = Date.UTC(Number(parts.year), Number(parts.month) - 1, Number(parts.day ?? 1));
    hundreds.add(Math.floor(value / 100));
  }
  return hundreds.size > 1 ? times : undefined;
}

/** The column as dates, if it holds them as text or as packed numbers. Otherwise it keeps its type. */
export function asTimes(column: Column): Column {
  const { name, type, values, levels = [] } = column;
  if (type === "number") {
    const times = fromPacked(values);
    return times ? { name, type: "date", values: times } : column;
  }
  if (type === "date") return column;
  const times = levels.map(fromText);
  const unread = levels.filter((_, level) => Number.isNaN(times[level]));
  if (unread.length > 0) return { ...column, levels: unread };
  return { name, type: "date", values: values.map((level) => times[level] ?? Number.NaN) };
}
