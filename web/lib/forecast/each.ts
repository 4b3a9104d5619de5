import { toTable } from "../data/to-table.ts";
import { CredenceError } from "../errors.ts";
import { shape, text } from "../options.ts";
import { run } from "../runtime/run.ts";
import type { Matrix, Note, Progress } from "../types/common.ts";
import type { ForecastEachOptions, NamedForecast } from "../types/forecast.ts";
import type { Column, Data } from "../types/table.ts";
import { findColumn, named, rowsBy } from "./columns.ts";
import { FORECAST_LIMITS } from "./limits.ts";
import {
  forecastRules,
  holidaysUntil,
  type Outcome,
  type Prepared,
  prepare,
  type Request,
  stepsOf,
  toForecast,
} from "./request.ts";

/** A batch is enough to keep every worker busy, and small enough for each to hold a copy. */
const BATCH = { series: 64, readings: 100_000 };
/** These concern one series alone. Any other refusal means that the request is wrong. */
const LEFT_OUT = new Set(["too-short", "constant-series", "uneven-times"]);
const MOST_NAMED = 5;

type Attempt = { forecast: Outcome; refusal?: undefined } | { refusal: Note };

const pick = (values: Float64Array, rows: number[]) => Float64Array.from(rows, (row) => values[row] as number);

function pickRows({ rows: height, columns, values }: Matrix, rows: number[]): Matrix {
  const picked = new Float64Array(rows.length * columns);
  for (let column = 0; column < columns; column++) {
    picked.set(pick(values.subarray(column * height), rows), column * rows.length);
  }
  return { rows: rows.length, columns, values: picked };
}

/** Without `futureRows`, every series has the same future. */
function partOf(whole: Request, rows: number[], futureRows: number[] | undefined): Request {
  const { time, value, predictors, future, futureTime } = whole;
  return {
    ...whole,
    time: pick(time, rows),
    value: pick(value, rows),
    ...(predictors && { predictors: pickRows(predictors, rows) }),
    ...(future && futureRows && { future: pickRows(future, futureRows) }),
    ...(futureTime && futureRows && { futureTime: pick(futureTime, futureRows) }),
  };
}

function groupsOf(by: Column, { time, value }: ForecastEachOptions): Map<string, number[]> {
  if (by.name === time || by.name === value) {
    const message = `The series cannot be told apart by "${by.name}", which is their ${by.name === time ? "time" : "value"}.`;
    throw new CredenceError("invalid-option", message);
  }
  const groups = rowsBy(by);
  if (groups.size === 0)
    throw new CredenceError("invalid-data", `Column "${by.name}" is empty, so it names no series.`);
  if (groups.size <= FORECAST_LIMITS.series) return groups;
  const [found, most] = [groups.size, FORECAST_LIMITS.series].map((count) => count.toLocaleString("en"));
  throw new CredenceError("too-large", `"${by.name}" names ${found} series, and at most ${most} are forecast at once.`);
}

async function addHolidays(prepared: Prepared, requests: Request[]): Promise<void> {
  let end = -Infinity;
  for (const request of requests) {
    // A series that has no steps is refused again, by name, when it is forecast.
    const steps = await stepsOf(request).catch(() => undefined);
    end = Math.max(end, steps?.time.at(-1) ?? end);
  }
  const events = [...prepared.request.events, ...(end > -Infinity ? await holidaysUntil(prepared, end) : [])];
  for (const request of requests) request.events = events;
}

async function attemptAll(requests: Request[], options: ForecastEachOptions): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  while (attempts.length < requests.length) {
    const done = attempts.length;
    let readings = 0;
    const series = requests.slice(done, done + BATCH.series).filter(({ time }) => {
      readings += time.length;
      return readings - time.length < BATCH.readings;
    });
    const onProgress = ({ fraction }: Progress) =>
      options.onProgress?.({
        stage: "Forecasting each series",
        fraction: (done + fraction * series.length) / requests.length,
      });
    attempts.push(...(await run<Attempt[]>("forecast", "forecastEach", { series }, { ...options, onProgress })));
  }
  return attempts;
}

function notesOnLeftOut(refusals: Note[], by: Column): Note[] {
  const notes = refusals.slice(0, MOST_NAMED).map(({ message }) => `A series was left out. ${message}`);
  if (refusals.length > MOST_NAMED) notes.push(`${refusals.length - MOST_NAMED} more series were left out.`);
  const blanks = by.values.filter(Number.isNaN).length;
  if (blanks > 0)
    notes.push(`${blanks === 1 ? "1 row has" : `${blanks} rows have`} no "${by.name}", and so no series.`);
  return notes.map((message) => ({ code: "series-left-out", message }));
}

/**
 * A forecast for each value of the column `by`, in the order of the sorted names. A series that is too short or
 * constant is left out, and a note in each of the others says so.
 */
export async function forecastEach(data: Data, options: ForecastEachOptions): Promise<NamedForecast[]> {
  const rules = { ...forecastRules, by: text };
  shape(rules, "by")(options, "");
  const table = toTable(data);
  const by = findColumn(table, "series' names", options.by);
  const groups = groupsOf(by, options);
  const prepared = await prepare(table, options, rules);
  const futureBy = options.future && named(toTable(options.future).columns, by.name);
  const futures = futureBy && rowsBy(futureBy);
  const requests = Array.from(groups, ([name, rows]) =>
    partOf(prepared.request, rows, futures && (futures.get(name) ?? [])),
  );
  if (options.holidays) await addHolidays(prepared, requests);

  const members = [...groups];
  const forecasts: NamedForecast[] = [];
  const refusals: Note[] = [];
  for (const [index, attempt] of (await attemptAll(requests, options)).entries()) {
    const [name, rows] = members[index];
    if (!attempt.refusal) forecasts.push({ name, rows, ...toForecast(attempt.forecast, prepared) });
    else refusals.push({ code: attempt.refusal.code, message: `For ${by.name} "${name}": ${attempt.refusal.message}` });
  }
  const fatal = forecasts.length === 0 ? refusals[0] : refusals.find(({ code }) => !LEFT_OUT.has(code));
  if (fatal) throw new CredenceError(fatal.code, fatal.message);
  const leftOut = notesOnLeftOut(refusals, by);
  for (const { notes } of forecasts) notes.push(...leftOut);
  return forecasts;
}
