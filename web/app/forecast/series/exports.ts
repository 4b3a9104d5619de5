import type { Bands, Cell, Forecast } from "credence";
import { downloadCsv, format, type Library } from "../../kit/index.ts";
import type { Outlook } from "./analysis.ts";

/** `labels` is a first column that tells the series or scenarios apart. */
function save(
  library: Library,
  { settings: { time, value }, timeType }: Forecast,
  what: string,
  { time: times, ...columns }: { time: ArrayLike<number> } & Record<string, ArrayLike<number>>,
  labels?: [header: string, cells: Cell[]],
): Promise<void> {
  const name = Object.hasOwn(columns, time) ? "time" : time;
  const isTaken = labels && (labels[0] === name || Object.hasOwn(columns, labels[0]));
  const first = labels && { [isTaken ? `${labels[0]} name` : labels[0]]: labels[1] };
  const options = timeType === "date" ? { dates: name } : {};
  return downloadCsv(`${value} ${what}`, library.csvOf({ ...first, [name]: times, ...columns }, options));
}

/** The forecasts one under another. */
function stacked(all: Bands[], level: number) {
  const percent = format.significant(100 * level, 4);
  const column = (key: keyof Bands) => all.flatMap((bands) => [...bands[key]]);
  return {
    time: column("time"),
    mean: column("mean"),
    median: column("median"),
    sd: column("sd"),
    [`lower_${percent}`]: column("lower"),
    [`upper_${percent}`]: column("upper"),
  };
}

const repeated = (all: Bands[], labels: Cell[]) => all.flatMap(({ time }, at) => Array.from(time, () => labels[at]));

/** One forecast, or one for each scenario. */
export function saveForecasts(library: Library, forecasts: Forecast[]): Promise<void> {
  const first = forecasts[0] as Forecast;
  const numbers = repeated(
    forecasts,
    forecasts.map((_, at) => at + 1),
  );
  const labels: [string, Cell[]] | undefined = forecasts.length > 1 ? ["scenario", numbers] : undefined;
  return save(library, first, "forecast", stacked(forecasts, first.settings.level), labels);
}

export function saveEach(
  library: Library,
  by: string,
  { forecasts, total }: NonNullable<Outlook["many"]>,
): Promise<void> {
  const first = forecasts[0] as Forecast;
  const names = forecasts.map(({ name }) => name);
  let totalName = "Total";
  while (names.includes(totalName)) totalName += " of all";
  const all = [...forecasts, total];
  return save(library, first, `forecast by ${by}`, stacked(all, first.settings.level), [
    by,
    repeated(all, [...names, totalName]),
  ]);
}

export const saveComponents = (library: Library, forecast: Forecast): Promise<void> =>
  save(library, forecast, "components", { ...forecast.components });
