import { CredenceError } from "../errors.ts";
import { rule } from "../options.ts";
import { run } from "../runtime/run.ts";
import type {
  Backtest,
  BacktestOptions,
  Bands,
  Forecast,
  ForecastOptions,
  ForecastScore,
  UpcomingSteps,
} from "../types/forecast.ts";
import type { Data } from "../types/table.ts";
import { forecastRules, type Outcome, prepare, stepsOf, toForecast, withHolidays } from "./request.ts";

const origins = rule("a number or an array of numbers", (value) => [value].flat().every(Number.isFinite));

/** The next `horizon` steps of a series, from a structural Gaussian process averaged over structures by evidence. */
export async function forecast(data: Data, options: ForecastOptions): Promise<Forecast> {
  const prepared = await prepare(data, options, forecastRules);
  return toForecast(await run<Outcome>("forecast", "forecast", await withHolidays(prepared), options), prepared);
}

/** The times that `forecast` would give, at once and without the predictors' future values. */
export async function forecastSteps(data: Data, options: ForecastOptions): Promise<UpcomingSteps> {
  const { request } = await prepare(data, options, forecastRules);
  const { time, value, predictors } = request;
  const steps = await stepsOf(request);
  const later = new Map<number, number>();
  let lastRow = -1;
  for (const [row, at] of time.entries()) {
    const isRead = !Number.isNaN(value[row]) && !Number.isNaN(predictors?.values[row]);
    if (at >= steps.time[0]) later.set(at, row);
    else if (isRead && at >= (time[lastRow] ?? -Infinity)) lastRow = row;
  }
  const rows = Array.from(steps.time, (at) => later.get(at) ?? -1);
  return { ...steps, timeType: request.isDate ? "date" : "number", rows, lastRow };
}

/** Forecasts from several points in the past, scored on what followed, beside the seasonal naive forecast. */
export async function backtest(data: Data, options: BacktestOptions): Promise<Backtest> {
  const request = await withHolidays(await prepare(data, options, { ...forecastRules, origins }));
  const placing = Array.isArray(options.origins) ? { sizes: options.origins } : { origins: options.origins };
  return run("forecast", "backtest", { ...request, ...placing }, options);
}

/** Scores a forecast, or a prediction, against one value for each of its steps. NaN is not counted. */
export async function scoreForecast(
  predicted: Pick<Bands, "mean" | "sd" | "lower" | "upper">,
  observed: ArrayLike<number | null>,
): Promise<ForecastScore> {
  const outcomes: Record<string, Float64Array> = {};
  for (const key of ["mean", "sd", "lower", "upper"] as const) {
    const values = predicted?.[key];
    if (!(values instanceof Float64Array) || values.length !== observed?.length) {
      const message = `The forecast's ${key} must be a Float64Array as long as the ${observed?.length} observed values.`;
      throw new CredenceError("invalid-data", message);
    }
    outcomes[key] = values;
  }
  outcomes.observed = Float64Array.from(observed, (value) => value ?? Number.NaN);
  return run("forecast", "scoreForecast", outcomes);
}
