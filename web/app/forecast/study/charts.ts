import type { ChartSpec, Series } from "../../charts/index.ts";
import { type Axes, bandName } from "../charts.ts";
import type { Contest, Rolling, settings } from "./analysis.ts";
import { LEVEL, RIVALS } from "./models.ts";

export const CO2_AXES: Axes = { x: { title: "Year" }, y: { title: "CO₂", unit: "ppm" } };
const LEAD_IN_MONTHS = 24;
const MARGIN_PPM = 8;

/** One chart for each model, all on the same axes. */
export function contestCharts(contest: Contest, view: typeof settings.value.view): ChartSpec[] {
  const { co2, trainEnd, testEnd, entries } = contest;
  const { year, ppm } = co2;
  const [from, to] = [trainEnd - LEAD_IN_MONTHS, view === "test" ? testEnd : year.length];
  const shown = ppm.subarray(from, to);
  const radius = to - from > 250 ? 1 : 1.7;
  const months = (start: number, end: number) => ({
    radius,
    x: year.subarray(start, end),
    y: ppm.subarray(start, end),
  });
  const readings: Series[] = [
    { kind: "points", label: "Training", colour: "grey", ...months(from, trainEnd) },
    { kind: "points", label: "Test", colour: "ink", ...months(trainEnd, testEnd) },
    {
      kind: "points",
      label: "Later",
      colour: "green",
      shape: "triangle",
      ...months(testEnd, to),
      radius: radius + 0.6,
    },
  ];
  return RIVALS.map(({ key, colour }) => {
    const { time: x, mean, lower, upper } = entries[key].outlook;
    return {
      x: { ...CO2_AXES.x, min: year[from] as number, max: (year[to - 1] as number) + 0.05 },
      y: {
        ...CO2_AXES.y,
        min: 5 * Math.round((Math.min(...shown) - MARGIN_PPM) / 5),
        max: 5 * Math.round((Math.max(...shown) + MARGIN_PPM) / 5),
      },
      series: [
        { kind: "band", label: bandName(LEVEL), colour, opacity: 0.25, x, lower, upper },
        { kind: "line", label: "Forecast", colour, width: 1.2, x, y: mean },
        ...readings,
      ],
      zoom: true,
      height: 260,
    };
  });
}

export function scoreChart({ backtest, scores }: Rolling): ChartSpec {
  const x = backtest.origins.map(({ end }) => end);
  const series = RIVALS.flatMap(({ key, name: label, colour }, index): Series[] => {
    const y = scores[key].byOrigin.map(({ crps }) => crps);
    const shape = (["triangle", "diamond", "circle"] as const)[index] ?? "circle";
    return [
      { kind: "line", label, colour, x, y },
      { kind: "points", label, colour, shape, radius: 4.5, x, y },
    ];
  });
  const naive = backtest.origins.map((origin) => origin.naive.crps);
  return {
    x: { title: "End of training", unit: "year" },
    y: { title: "CRPS", unit: "ppm", scale: "log" },
    series: [{ kind: "line", label: "Seasonal naive", colour: "grey", dashed: true, x, y: naive }, ...series],
    height: 300,
  };
}
