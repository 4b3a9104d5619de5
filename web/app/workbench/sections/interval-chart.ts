import type { Axis, ChartSpec } from "../../charts/index.ts";

interface Options {
  rows: { name: string; value: number; lower: number; upper: number }[];
  label: string;
  rowTitle: string;
  axis: Axis;
  guide?: number;
}

/** One horizontal interval for each named row. */
export function intervalChart({ rows, label, rowTitle, axis, guide }: Options): ChartSpec {
  const of = (key: "value" | "lower" | "upper") => rows.map((row) => row[key]);
  const [to, from] = axis.scale === "log" ? [Math.log, Math.exp] : [Number, Number];
  const ends = [...of("lower"), ...of("upper"), ...of("value"), guide ?? Number.NaN]
    .map((end) => to(end))
    .filter(Number.isFinite);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const margin = 0.05 * (most - least) || 1;
  // A log axis is marked at 1, 2 and 5, so a short one would have next to no marks.
  const isShort = axis.scale === "log" && most - least < Math.log(3);
  return {
    x: { min: from(least - margin), max: from(most + margin), ...axis, ...(isShort && { scale: "linear" }) },
    y: { title: rowTitle, categories: rows.map(({ name }) => name) },
    series: [
      {
        kind: "intervals",
        horizontal: true,
        label,
        x: of("value"),
        y: rows.map((_, at) => at),
        lower: of("lower"),
        upper: of("upper"),
      },
    ],
    guides: guide === undefined ? [] : [{ axis: "x", value: guide }],
    height: 80 + 30 * rows.length,
  };
}
