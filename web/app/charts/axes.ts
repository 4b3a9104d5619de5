import type { Scale, ScaleOptions, Tick } from "chart.js";
import { date, significant } from "../kit/format.ts";
import type { Palette } from "./palette.ts";
import { type Axis, axisTitle } from "./spec.ts";

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const MONTH = 30.44 * DAY;
const CLOCK_STEPS = [1, 5, 15, 60, 180, 360, 720, 1440, 2880, 10_080, 20_160].map((minutes) => minutes * MINUTE);
const MONTH_STEPS = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000];
const LONGEST_NAME = 24;

/** A value as a table or a tooltip shows it. */
export function describeValue(axis: Axis, value: number, digits = 6): string {
  if (axis.categories) return axis.categories[Math.round(value)] ?? "";
  return axis.scale === "date" ? date(value) : significant(value, digits);
}

function multiples(step: number, min: number, max: number): number[] {
  const first = Math.ceil(min / step - 1e-9);
  return Array.from({ length: Math.max(0, Math.floor(max / step + 1e-9) - first + 1) }, (_, k) => (first + k) * step);
}

function calendarTicks({ min, max }: Scale, most: number): Tick[] {
  const least = (max - min) / most;
  const clockStep = CLOCK_STEPS.find((step) => step >= least);
  if (clockStep) return multiples(clockStep, min, max).map((value) => ({ value, label: date(value) }));
  const months = MONTH_STEPS.find((step) => step * MONTH >= least) ?? 12 * Math.ceil(least / MONTH);
  const monthOf = (time: number) => 12 * new Date(time).getUTCFullYear() + new Date(time).getUTCMonth();
  return multiples(months, monthOf(min - 1) + 1, monthOf(max)).map((month) => {
    const value = new Date(0).setUTCFullYear(0, month);
    return { value, label: date(value).slice(0, months < 12 ? -3 : -6) };
  });
}

function logTicks({ min, max }: Scale, most: number): Tick[] {
  const decades = Math.log10(max / min);
  const leads = decades < 0.7 ? [1, 1.5, 2, 3, 4, 5, 6, 8] : 3 * decades <= most + 2 ? [1, 2, 5] : [1];
  return multiples(Math.max(1, Math.ceil(decades / most)), Math.log10(min) - 1, Math.log10(max) + 1)
    .flatMap((power) => leads.map((lead) => ({ value: Number(`${lead}e${power}`) })))
    .filter(({ value }) => value >= min && value <= max);
}

function roundTicks({ min, max }: Scale, most: number): Tick[] {
  const least = (max - min) / most;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((lead) => lead * power >= least) ?? 10);
  return multiples(step, min, max).map((value) => ({ value }));
}

function ticksOf(axis: Axis, scale: Scale): Tick[] {
  const most = scale.isHorizontal() ? Math.max(6, scale.chart.width / 70) : 7;
  if (axis.categories) return axis.categories.map((_, value) => ({ value }));
  if (axis.scale === "date") return calendarTicks(scale, most);
  if (axis.scale === "log") return logTicks(scale, most);
  // Chart.js counts its ticks from the axis's end, which is a round number only if Chart.js chose it.
  const isRounded = !scale.isHorizontal() && axis.min === undefined && axis.max === undefined;
  return isRounded ? scale.ticks : roundTicks(scale, most);
}

function tickLabel(axis: Axis, tick: Tick): string {
  const label = String(tick.label ?? describeValue(axis, tick.value, 10));
  return label.length > LONGEST_NAME ? `${label.slice(0, LONGEST_NAME - 1)}…` : label;
}

export function scaleOf(axis: Axis, direction: "x" | "y", palette: Palette): ScaleOptions<"linear" | "logarithmic"> {
  const { categories } = axis;
  return {
    type: axis.scale === "log" ? "logarithmic" : "linear",
    min: axis.min ?? (categories && -0.5),
    max: axis.max ?? (categories && categories.length - 0.5),
    bounds: direction === "x" || axis.scale === "log" ? "data" : "ticks",
    offset: false,
    reverse: direction === "y" && Boolean(categories),
    title: { display: true, text: axisTitle(axis), color: palette.text, font: { size: 13 } },
    grid: { color: palette.grid, tickLength: 6, offset: false },
    border: { display: direction === "x", color: palette.grey },
    afterDataLimits(scale: Scale) {
      if (axis.scale !== "log" || direction === "x") return;
      const margin = (scale.max / scale.min) ** 0.06;
      Object.assign(scale, { min: axis.min ?? scale.min / margin, max: axis.max ?? scale.max * margin });
    },
    afterBuildTicks(scale: Scale) {
      scale.ticks = ticksOf(axis, scale);
    },
    ticks: {
      color: palette.text,
      includeBounds: false,
      maxRotation: categories?.some((name) => name.length > 3) ? 60 : 0,
      autoSkipPadding: categories || direction === "y" ? 0 : 12,
      ...(!categories && direction === "y" && { maxTicksLimit: 7 }),
      callback: (_: unknown, index: number, ticks: Tick[]) => tickLabel(axis, ticks[index] as Tick),
    },
  } as ScaleOptions<"linear" | "logarithmic">;
}
