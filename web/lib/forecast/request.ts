import { toTable } from "../data/to-table.ts";
import { CredenceError } from "../errors.ts";
import { controlRules, finite, probability, type Rules, rule, shape, text, wholeNumber } from "../options.ts";
import { DEFAULT_SEED } from "../regression/settings.ts";
import type { Forecast, ForecastOptions } from "../types/forecast.ts";
import type { Column, Data, Table } from "../types/table.ts";
import { joinedTimes } from "./joined-times.ts";
import { asTimes } from "./times.ts";

export const FORECAST_LIMITS = { horizon: 10_000 } as const;

export const forecastRules: Rules = {
  time: text,
  value: text,
  horizon: wholeNumber(1, FORECAST_LIMITS.horizon),
  period: rule(
    'a number above 0 or "none"',
    (value) => value === "none" || (Number.isFinite(value) && Number(value) > 0),
  ),
  level: probability,
  seed: finite,
  ...controlRules,
};

function findColumn(table: Table, option: "time" | "value", name: string): Column {
  const among = (columns: Column[]) => columns.find((candidate) => candidate.name === name);
  const column = among(table.columns) ?? (option === "time" && among(joinedTimes(table)));
  if (column) return column;
  const names = table.columns.slice(0, 12).map((candidate) => `"${candidate.name}"`);
  const listing = `${names.join(", ") || "no columns"}${table.columns.length > names.length ? " and more" : ""}`;
  throw new CredenceError(
    "unknown-column",
    `The data have no column "${name}" for the ${option}. They have ${listing}.`,
  );
}

function refuseColumn({ name, type, levels, strayCells, awaits }: Column, wanted: string): never {
  const [stray] = strayCells ?? [];
  const cell = stray ? `row ${stray.row + 1} holds "${stray.text}"` : `it holds text such as "${levels?.[0]}"`;
  const doubt = awaits ? `, which is ambiguous. Choose its reading when the file is read (${awaits})` : "";
  const found = type === "date" ? "it holds dates" : cell + doubt;
  throw new CredenceError("invalid-data", `Column "${name}" must hold ${wanted}, but ${found}.`);
}

/** The input of the wasm's jobs, and the settings to report. */
export function toRequest(data: Data, options: ForecastOptions, rules: Rules) {
  shape(rules, "time", "value", "horizon")(options, "");
  const table = toTable(data);
  const { time, notes } = asTimes(findColumn(table, "time", options.time));
  if (time.type === "category") refuseColumn(time, "numbers or dates such as 2024-03-31");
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
  return { request, settings, notes };
}
