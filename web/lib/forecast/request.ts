import { toTable } from "../data/to-table.ts";
import { CredenceError } from "../errors.ts";
import { controlRules, finite, probability, type Rules, rule, shape, text, wholeNumber } from "../options.ts";
import { DEFAULT_SEED } from "../regression/settings.ts";
import type { Forecast, ForecastOptions } from "../types/forecast.ts";
import type { Column, Data, Table } from "../types/table.ts";

const ISO_DATE = /^\d{4}-\d\d(-\d\d(?<clock>[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(?<zone>Z|[+-]\d\d:\d\d)?)?)?$/;

const MOST_STEPS = 10_000;

export const forecastRules: Rules = {
  time: text,
  value: text,
  horizon: wholeNumber(1, MOST_STEPS),
  period: rule(
    'a number above 0 or "none"',
    (value) => value === "none" || (Number.isFinite(value) && Number(value) > 0),
  ),
  level: probability,
  seed: finite,
  ...controlRules,
};

function findColumn(table: Table, option: "time" | "value", name: string): Column {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (column) return column;
  const names = table.columns.slice(0, 12).map((candidate) => `"${candidate.name}"`);
  const listing = `${names.join(", ") || "no columns"}${table.columns.length > names.length ? " and more" : ""}`;
  throw new CredenceError(
    "unknown-column",
    `The data have no column "${name}" for the ${option}. They have ${listing}.`,
  );
}

function refuseColumn({ name, type, levels, strayCells }: Column, wanted: string): never {
  const [stray] = strayCells ?? [];
  const cell = stray ? `row ${stray.row + 1} holds "${stray.text}"` : `it holds text such as "${levels?.[0]}"`;
  const found = type === "date" ? "it holds dates" : cell;
  throw new CredenceError("invalid-data", `Column "${name}" must hold ${wanted}, but ${found}.`);
}

/** A time without a zone is UTC, as in a file. */
function parseIso(cell: string): number {
  const groups = ISO_DATE.exec(cell)?.groups;
  if (!groups) return Number.NaN;
  return Date.parse(cell.replace(" ", "T") + (groups.clock && !groups.zone ? "Z" : ""));
}

/** Dates that came through JSON are text. */
function asTimes(column: Column): Column {
  if (column.type !== "category") return column;
  const times = (column.levels ?? []).map(parseIso);
  const unread = column.levels?.filter((_, level) => Number.isNaN(times[level])) ?? [];
  if (unread.length > 0) refuseColumn({ ...column, levels: unread }, "numbers or dates such as 2024-03-31");
  return { name: column.name, type: "date", values: column.values.map((level) => times[level] ?? Number.NaN) };
}

/** The input of the wasm's jobs, and the settings to report. */
export function toRequest(data: Data, options: ForecastOptions, rules: Rules) {
  shape(rules, "time", "value", "horizon")(options, "");
  const table = toTable(data);
  const time = asTimes(findColumn(table, "time", options.time));
  const value = findColumn(table, "value", options.value);
  if (value.type !== "number") refuseColumn(value, "numbers");
  if (time.name === value.name) {
    throw new CredenceError("invalid-option", `time and value must be different columns, but both are "${time.name}".`);
  }
  const { horizon, period, level = 0.95, seed = DEFAULT_SEED } = options;
  const settings: Forecast["settings"] = { time: time.name, value: value.name, horizon, level, seed };
  if (period !== undefined) settings.period = period;
  const request = {
    ...settings,
    timeName: time.name,
    valueName: value.name,
    time: time.values,
    value: value.values,
    isDate: time.type === "date",
    period: settings.period === "none" ? 0 : settings.period,
  };
  return { request, settings };
}
