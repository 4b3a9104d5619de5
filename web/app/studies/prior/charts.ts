import type { Axis, ChartSpec } from "../../charts/index.ts";
import { format } from "../../kit/index.ts";
import type { Curve, Point, PriorView } from "./analysis.ts";

const VARIANCE: Axis = { title: "Prior variance σ²", scale: "log" };

const variances = (points: Point[]) => points.map(({ variance }) => variance);

export function evidenceChart({ points, candidates, optimum }: Curve, chosen: Point): ChartSpec {
  const through = (some: Point[]) => ({ x: variances(some), y: some.map(({ laplace }) => laplace) });
  return {
    x: VARIANCE,
    y: { title: "Log evidence", unit: "nats" },
    series: [
      { kind: "line", label: "Laplace evidence", colour: "blue", width: 2.5, ...through(points) },
      { kind: "points", label: "The three candidates", colour: "blue", radius: 4.5, ...through(candidates) },
      { kind: "points", label: "Chosen σ²", colour: "orange", shape: "ring", radius: 8, ...through([chosen]) },
    ],
    guides: [{ axis: "x", value: optimum.variance, label: `peak at ${format.significant(optimum.variance)}` }],
    height: 300,
  };
}

export function tradeChart({ points, optimum }: Curve, chosen: Point): ChartSpec {
  const change = (part: "fit" | "occam" | "laplace") => ({
    x: variances(points),
    y: points.map((point) => point[part] - optimum[part]),
  });
  return {
    x: VARIANCE,
    y: { title: "Change from the peak", unit: "nats" },
    series: [
      { kind: "line", label: "Fit", colour: "green", ...change("fit") },
      { kind: "line", label: "Occam factor", colour: "purple", dashed: true, ...change("occam") },
      { kind: "line", label: "Their sum", colour: "blue", width: 3, ...change("laplace") },
    ],
    guides: [{ axis: "x", value: chosen.variance, label: `σ² = ${format.significant(chosen.variance)}` }],
    height: 260,
  };
}

export function priorChart({ sepalWidth, curves }: PriorView): ChartSpec {
  return {
    x: { title: "Sepal width", unit: "sd from the mean" },
    y: { title: "Probability of versicolor", min: 0, max: 1 },
    series: [{ kind: "lines", label: "Draw from the prior", colour: "blue", opacity: 0.5, x: sepalWidth, ys: curves }],
    height: 260,
  };
}
