import { CredenceError } from "../errors.ts";
import { rule } from "../options.ts";
import { run } from "../runtime/run.ts";
import type { Backtest, BacktestOptions, Bands, Forecast, ForecastOptions, ForecastScore } from "../types/forecast.ts";
import type { Data } from "../types/table.ts";
import { forecastRules, toRequest } from "./request.ts";

const origins = rule("a number or an array of numbers", (value) => [value].flat().every(Number.isFinite));

/** The next `horizon` steps of a series, from a structural Gaussian process averaged over structures by evidence. */
export async function forecast(data: Data, options: ForecastOptions): Promise<Forecast> {
  const { request, settings, notes } = toRequest(data, options, forecastRules);
  const result = await run<Omit<Forecast, "timeType" | "settings">>("forecast", "forecast", request, options);
  return { ...result, notes: [...notes, ...result.notes], timeType: request.isDate ? "date" : "number", settings };
}

/** Forecasts from several points in the past, scored on what followed, beside the seasonal naive forecast. */
export async function backtest(data: Data, options: BacktestOptions): Promise<Backtest> {
  const { request } = toRequest(data, options, { ...forecastRules, origins });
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
