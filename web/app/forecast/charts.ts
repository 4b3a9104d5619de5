import type { Backtest, Bands, Components } from "credence";
import type { Axis, ChartSpec, Series } from "../charts/index.ts";
import { format } from "../kit/index.ts";

export interface Axes {
  x: Axis;
  y: Axis;
}

type Readings = Pick<Components, "time" | "observed">;

export const bandName = (level: number): string => `${format.significant(100 * level, 4)}% band`;

/** Single steps have no width to draw a band across, so they get whiskers. */
export function bandSeries(
  bands: Omit<Bands, "median" | "sd">,
  level: number,
  asWhiskers = bands.time.length === 1,
): Series[] {
  const { time: x, mean, lower, upper } = bands;
  if (asWhiskers)
    return [{ kind: "intervals", label: `Forecast and ${bandName(level)}`, colour: "blue", x, y: mean, lower, upper }];
  return [
    { kind: "band", label: bandName(level), colour: "blue", opacity: 0.25, x, lower, upper },
    { kind: "line", label: "Forecast", colour: "blue", width: 1.5, x, y: mean },
  ];
}

export function trendChart({ time: x, observed, trend }: Components, axes: Axes): ChartSpec {
  const series: Series[] = [
    { kind: "line", label: "Observed", colour: "grey", width: 1, x, y: observed },
    { kind: "line", label: "Trend", colour: "blue", x, y: trend },
  ];
  return { ...axes, series, zoom: true, height: 260 };
}

export function partChart(components: Components, part: "season" | "remainder", axes: Axes): ChartSpec {
  const [label, colour] = part === "season" ? (["Season", "green"] as const) : (["Remainder", "purple"] as const);
  return {
    x: axes.x,
    y: { ...axes.y, title: label },
    series: [{ kind: "line", label, colour, width: 1, x: components.time, y: components[part] }],
    zoom: true,
    height: 200,
  };
}

/** The readings from `start` on. */
export function observedFrom({ time, observed }: Readings, start: number): Series {
  const first = Math.max(
    0,
    time.findIndex((at) => at >= start),
  );
  return {
    kind: "line",
    label: "Observed",
    colour: "ink",
    width: 1,
    x: time.subarray(first),
    y: observed.subarray(first),
  };
}

/** Forecasts that overlap would hide each other, so this keeps the last, and each earlier one that ends in time. */
export function apart(origins: Backtest["origins"]): Backtest["origins"] {
  const kept: Backtest["origins"] = [];
  for (const origin of [...origins].reverse()) {
    if ((origin.time.at(-1) as number) <= (kept[0]?.end ?? Infinity)) kept.unshift(origin);
  }
  return kept;
}

export function rollingChart(backtest: Backtest, readings: Readings, level: number, axes: Axes): ChartSpec {
  const origins = apart(backtest.origins);
  const [first] = origins as [Backtest["origins"][number]];
  // NaN at each origin keeps one forecast from being joined to the next.
  const joined = (key: "mean" | "lower" | "upper" | "naiveMean") =>
    Float64Array.from(origins.flatMap((origin) => [Number.NaN, ...origin[key]]));
  const time = Float64Array.from(origins.flatMap((origin) => [origin.end, ...origin.time]));
  const areSingle = origins.every((origin) => origin.time.length === 1);
  const bands = { time, mean: joined("mean"), lower: joined("lower"), upper: joined("upper") };
  const naive = { label: "Naive", colour: "orange", x: time, y: joined("naiveMean") } as const;
  const leadIn = (first.time.at(-1) as number) - first.end;
  return {
    ...axes,
    series: [
      ...bandSeries(bands, level, areSingle),
      areSingle ? { kind: "points", ...naive } : { kind: "line", dashed: true, width: 1, ...naive },
      observedFrom(readings, first.end - leadIn),
    ],
    zoom: true,
  };
}
