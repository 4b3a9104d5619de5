import { type AddUpOptions, type Column, FORECAST_LIMITS, type ForecastOptions, type Table } from "credence";
import { timeColumns } from "./series/time-columns.ts";

/** Future values that the reader typed or loaded. An entry without a time is for every step. */
export type Scenario = { column: string; time?: number; value: number | string }[];

export const MOST_SCENARIOS = 4;

/** What the reader chose for a series. It is plain JSON, and anything left out has a default. */
export type ForecastSettings = {
  time?: string;
  value?: string;
  horizon?: number;
  period?: number | "none";
  level?: number;
  allowNegative?: boolean;
  /** The column that names the series, if there are several. */
  by?: string;
  per?: AddUpOptions["per"];
  predictors?: string;
  holidays?: string;
  /** `dates` is the text as typed. */
  events?: { name: string; dates: string }[];
  scenarios?: Scenario[];
  /** Whether the project's report has it. By default, once anything here was chosen. */
  inReport?: boolean;
};

const USUAL_HORIZON = 24;
const HORIZON_PER = { day: 28, week: 13, month: 12 };
const TIME_NAME = /(^|[^a-z])(t|times?|date|year|yr|quarter|month|mn|week|day|hour|period)([^a-z]|$)/i;
/** A saved project stores no column that was only guessed, so changing a guess would change its forecast. */
const LABEL_NAME = /(^|[^a-z])(id|index|row(names?)?|(sample|case|record) ?(number|no))([^a-z]|$)/i;
const ROWS_SAMPLED = 2000;

const listOf = (stored: unknown): Record<string, unknown>[] => (Array.isArray(stored) ? stored.map(Object) : []);

const parseScenario = (stored: unknown): Scenario =>
  listOf(stored).flatMap(({ column, time, value }) =>
    typeof column === "string" && (typeof value === "string" || typeof value === "number")
      ? [{ column, value, ...(typeof time === "number" && { time }) }]
      : [],
  );

/** Keeps the valid parts of a stored copy. */
export function parseForecastSettings(stored: unknown): ForecastSettings {
  const fields = Object(stored) as Record<string, unknown>;
  const { time, value, horizon, period, level, inReport, allowNegative, by, per, predictors, holidays } = fields;
  const events = listOf(fields.events).flatMap(({ name, dates }) =>
    typeof name === "string" && typeof dates === "string" ? [{ name, dates }] : [],
  );
  const scenarios = listOf(fields.scenarios).slice(0, MOST_SCENARIOS).map(parseScenario);
  const isBetween = (given: unknown, low: number, high: number): given is number =>
    typeof given === "number" && given > low && given < high;
  return {
    ...(typeof time === "string" && { time }),
    ...(typeof value === "string" && { value }),
    ...(isBetween(horizon, 0, FORECAST_LIMITS.horizon + 1) && Number.isInteger(horizon) && { horizon }),
    ...((period === "none" || isBetween(period, 0, Infinity)) && { period }),
    ...(isBetween(level, 0, 1) && { level }),
    ...(allowNegative === true && { allowNegative }),
    ...(typeof by === "string" && { by }),
    ...((per === "day" || per === "week" || per === "month") && { per }),
    ...(typeof predictors === "string" && predictors.trim() !== "" && { predictors }),
    ...(typeof holidays === "string" && { holidays }),
    ...(events.length > 0 && { events }),
    ...(scenarios.length > 0 && { scenarios }),
    ...(typeof inReport === "boolean" && { inReport }),
  };
}

export type Choice = Pick<ForecastOptions, "time" | "value" | "horizon" | "events"> &
  Pick<ForecastSettings, "period" | "allowNegative" | "by" | "per" | "predictors" | "holidays"> & { level: number };

const named = (columns: Column[], name: string | undefined) => columns.find((column) => column.name === name);
const soundsLikeTime = ({ name }: Column) => TIME_NAME.test(name);

/** A column with a few stray cells is offered too, so that choosing it says which cell is in the way. */
export const valueColumns = (table: Table, time: string | undefined): Column[] =>
  table.columns.filter(({ name, type, strayCells }) => name !== time && (type === "number" || strayCells));

/** The columns that could name several series: text, and whole numbers such as a shop's. */
export const seriesColumns = (table: Table, { time, value }: Partial<Choice>): Column[] =>
  table.columns.filter(
    ({ name, type, values }) =>
      name !== time && name !== value && type !== "date" && !values.subarray(0, ROWS_SAMPLED).some((cell) => cell % 1),
  );

/** How many different times follow the last reading: the rows that hold the predictors' future values. */
function laterTimes({ values: times }: Column, { values }: Column): number {
  const last = times.reduce(
    (latest, time, row) => (time > latest && !Number.isNaN(values[row]) ? time : latest),
    -Infinity,
  );
  return Math.min(new Set(times.filter((time) => time > last)).size, FORECAST_LIMITS.horizon);
}

/** Events with the same name are one event. */
function eventsOf(typed: NonNullable<ForecastSettings["events"]>): Pick<Choice, "events"> {
  const events = new Map<string, string[]>();
  for (const { name, dates } of typed) {
    const listed = dates.split(/[\s,;]+/).filter(Boolean);
    if (listed.length > 0) events.set(name, [...(events.get(name) ?? []), ...listed]);
  }
  return events.size > 0 ? { events: Object.fromEntries(events) } : {};
}

/** Of the columns that look like times, the one that tells most rows apart. Dates come before numbers. */
function guessTime(columns: Column[]): Column | undefined {
  const dates = columns.filter(({ type }) => type === "date");
  const distinct = ({ values }: Column) => new Set(values.subarray(0, ROWS_SAMPLED)).size;
  const rises = ({ values }: Column) => values.subarray(1, ROWS_SAMPLED).every((time, row) => !(time < values[row]));
  const alike = columns.filter(soundsLikeTime);
  // "T" may as well be a temperature, and "Time" a duration, but neither of those keeps rising.
  const likely = [dates, alike.filter(rises), alike.slice(0, 1)].find((group) => group.length > 0) ?? [];
  return likely.toSorted((a, b) => distinct(b) - distinct(a))[0];
}

const countsRows = ({ values }: Column) =>
  values.subarray(1, ROWS_SAMPLED).every((value, row) => value === values[row] + 1);
const isMeasurement = (column: Column) =>
  !soundsLikeTime(column) && !LABEL_NAME.test(column.name) && !countsRows(column);

/** The settings with their gaps filled from the table. A time is guessed only from a type or a name. */
export function completeSettings(
  table: Table,
  settings: ForecastSettings,
): Partial<Choice> & Omit<Choice, "time" | "value"> {
  const { rowCount } = table;
  const columns = timeColumns(table);
  const time = named(columns, settings.time) ?? guessTime(columns);
  const values = valueColumns(table, time?.name);
  const value = named(values, settings.value) ?? values.find(isMeasurement) ?? values[0];
  const { period, allowNegative, per, predictors, holidays, events = [] } = settings;
  const by = [time, value].some((column) => column?.name === settings.by)
    ? undefined
    : named(table.columns, settings.by)?.name;
  const optional = Object.entries({ period, allowNegative, by, per, predictors, holidays });
  const usualHorizon = () =>
    (per && HORIZON_PER[per]) ||
    (predictors && time && value && laterTimes(time, value)) ||
    Math.min(by === undefined ? USUAL_HORIZON : USUAL_HORIZON / 2, Math.ceil(rowCount / 6) || 1);
  return {
    ...(time && { time: time.name }),
    ...(value && { value: value.name }),
    horizon: settings.horizon ?? usualHorizon(),
    level: settings.level ?? 0.95,
    ...Object.fromEntries(optional.filter(([, setting]) => setting !== undefined)),
    ...eventsOf(events),
  };
}

export function toChoice(table: Table, settings: ForecastSettings): Choice | undefined {
  const { time, value, ...rest } = completeSettings(table, settings);
  return time === undefined || value === undefined ? undefined : { time, value, ...rest };
}

/** A series is guessed in any table with dates. Beside a model, a mere guess stays out of the report. */
export const isInReport = (settings: ForecastSettings, hasModel: boolean): boolean =>
  settings.inReport ?? (!hasModel || Object.keys(settings).length > 0);
