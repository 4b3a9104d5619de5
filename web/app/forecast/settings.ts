import type { Column, ForecastOptions, Table } from "credence";

/** What the reader chose for a series. It is plain JSON, and anything left out has a default. */
export type ForecastSettings = {
  time?: string;
  value?: string;
  horizon?: number;
  period?: number | "none";
  level?: number;
};

export const MOST_STEPS = 10_000;
const USUAL_HORIZON = 24;
const TIME_NAME = /(^|[^a-z])(t|times?|date|year|quarter|month|week|day|period)([^a-z]|$)/i;

/** Keeps the valid parts of a stored copy. */
export function parseForecastSettings(stored: unknown): ForecastSettings {
  const { time, value, horizon, period, level } = Object(stored) as Record<string, unknown>;
  const isBetween = (given: unknown, low: number, high: number): given is number =>
    typeof given === "number" && given > low && given < high;
  return {
    ...(typeof time === "string" && { time }),
    ...(typeof value === "string" && { value }),
    ...(isBetween(horizon, 0, MOST_STEPS + 1) && Number.isInteger(horizon) && { horizon }),
    ...((period === "none" || isBetween(period, 0, Infinity)) && { period }),
    ...(isBetween(level, 0, 1) && { level }),
  };
}

export type Choice = Pick<ForecastOptions, "time" | "value" | "horizon" | "period"> & { level: number };

const named = (columns: Column[], name: string | undefined) => columns.find((column) => column.name === name);
const soundsLikeTime = ({ name }: Column) => TIME_NAME.test(name);

/** A column with a few stray cells is offered too, so that choosing it says which cell is in the way. */
export const valueColumns = (table: Table, time: string | undefined): Column[] =>
  table.columns.filter(({ name, type, strayCells }) => name !== time && (type === "number" || strayCells));

/** The settings with their gaps filled from the table. A time is guessed only from a type or a name. */
export function completeSettings(
  table: Table,
  settings: ForecastSettings,
): Partial<Choice> & Omit<Choice, "time" | "value"> {
  const { columns, rowCount } = table;
  const time =
    named(columns, settings.time) ?? columns.find(({ type }) => type === "date") ?? columns.find(soundsLikeTime);
  const values = valueColumns(table, time?.name);
  const value = named(values, settings.value) ?? values.find((column) => !soundsLikeTime(column)) ?? values[0];
  return {
    ...(time && { time: time.name }),
    ...(value && { value: value.name }),
    horizon: settings.horizon ?? Math.min(USUAL_HORIZON, Math.ceil(rowCount / 6) || 1),
    level: settings.level ?? 0.95,
    ...(settings.period !== undefined && { period: settings.period }),
  };
}

export function toChoice(table: Table, settings: ForecastSettings): Choice | undefined {
  const { time, value, ...rest } = completeSettings(table, settings);
  return time === undefined || value === undefined ? undefined : { time, value, ...rest };
}
