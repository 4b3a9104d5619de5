import type { Cell, Forecast } from "credence";
import { downloadCsv, format } from "../../kit/index.ts";

function save(
  forecast: Forecast,
  what: string,
  times: Float64Array,
  columns: Record<string, Float64Array>,
): Promise<void> {
  const { time, value } = forecast.settings;
  const cells: ArrayLike<Cell> = forecast.timeType === "date" ? Array.from(times, format.date) : times;
  return downloadCsv(`${value} ${what}`, { [Object.hasOwn(columns, time) ? "time" : time]: cells, ...columns });
}

export function saveForecast(forecast: Forecast): Promise<void> {
  const { time, mean, median, sd, lower, upper, settings } = forecast;
  const percent = format.significant(100 * settings.level, 4);
  return save(forecast, "forecast", time, {
    mean,
    median,
    sd,
    [`lower_${percent}`]: lower,
    [`upper_${percent}`]: upper,
  });
}

export function saveComponents(forecast: Forecast): Promise<void> {
  const { time, ...parts } = forecast.components;
  return save(forecast, "components", time, parts);
}
