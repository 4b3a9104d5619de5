import type { ImportanceSample } from "credence";
import type { ChartSpec, Series } from "../../charts/index.ts";
import { type Iris, SPECIES } from "../iris/data.ts";
import { best, columnOf, matrixColumn, pick, rowsWhere } from "../shared/columns.ts";
import { FLIP_ERRORS, type Flower, type Run } from "./analysis.ts";

const ERROR_LABEL = `± ${FLIP_ERRORS} Monte Carlo errors`;

/** "I(petal_width^2)" as "petal width²". */
export const weightName = (name: string): string =>
  name
    .replace("(Intercept)", "intercept")
    .replace(/^I\((.*)\^2\)$/, "$1²")
    .replace("_", " ");

function withErrors(estimates: { value: number; error: number }[]) {
  return {
    y: estimates.map(({ value }) => value),
    lower: estimates.map(({ value, error }) => value - FLIP_ERRORS * error),
    upper: estimates.map(({ value, error }) => value + FLIP_ERRORS * error),
  };
}

export const probabilityOf = ({ probability, error }: Flower) => ({ value: probability, error });

export function flowerChart({ flowers }: Run): ChartSpec {
  const group = (some: Flower[]) => ({
    x: some.map(({ number }) => number - 1),
    ...withErrors(some.map(probabilityOf)),
  });
  const versicolor = group(flowers.filter(({ isVersicolor }) => isVersicolor));
  const others = group(flowers.filter(({ isVersicolor }) => !isVersicolor));
  const { x, y } = group(flowers.filter((flower) => flower.isVersicolor !== flower.isCalledVersicolor));
  return {
    x: { title: "Test flower", categories: flowers.map(({ number }) => String(number)) },
    y: { title: "Probability of versicolor", min: 0, max: 1 },
    series: [
      { kind: "intervals", label: "Truly versicolor", colour: "orange", shape: "diamond", ...versicolor },
      { kind: "intervals", label: "Another species", colour: "blue", ...others },
      { kind: "points", label: "Classified wrongly", colour: "ink", shape: "ring", radius: 10, x, y },
    ],
    guides: [{ axis: "y", value: 0.5 }],
    height: 290,
  };
}

export function matchChart({ logProposal, logPosterior }: ImportanceSample): ChartSpec {
  const ends = [Math.min(...logProposal), Math.max(...logProposal)];
  return {
    x: { title: "Log proposal density", unit: "nats" },
    y: { title: "Log posterior density", unit: "nats" },
    series: [
      { kind: "points", label: "Draw", colour: "blue", opacity: 0.45, radius: 2, x: logProposal, y: logPosterior },
      { kind: "line", label: "Perfect proposal", colour: "ink", dashed: true, width: 1.5, x: ends, y: ends },
    ],
    height: 300,
  };
}

export function pairChart({ names, values, weights }: ImportanceSample, across: number, up: number): ChartSpec {
  const heaviest = best([...weights], (weight) => weight);
  // Even weights give small dots; uneven ones let the heaviest grow, up to a size that still fits.
  const largest = Math.min(12, 2.2 * Math.sqrt(heaviest * weights.length));
  const radius = weights.map((weight) => largest * Math.sqrt(weight / heaviest));
  const draws = { x: matrixColumn(values, across), y: matrixColumn(values, up) };
  return {
    x: { title: `Weight on ${weightName(names[across] as string)}` },
    y: { title: `Weight on ${weightName(names[up] as string)}` },
    series: [
      { kind: "points", label: "Draw", colour: "grey", opacity: 0.55, radius: 1, ...draws },
      { kind: "points", label: "Its importance, as area", colour: "blue", opacity: 0.4, radius, ...draws },
    ],
    height: 300,
  };
}

export function convergenceChart(
  runs: Run[],
  y: ChartSpec["y"],
  read: (run: Run) => { value: number; error: number },
): ChartSpec {
  const x = runs.map(({ sampler }) => sampler.draws);
  const { y: values, lower, upper } = withErrors(runs.map(read));
  return {
    x: { title: "Draws", scale: "log" },
    y,
    series: [
      { kind: "band", label: ERROR_LABEL, colour: "blue", opacity: 0.2, x, lower, upper },
      { kind: "line", label: "Estimate", colour: "blue", x, y: values },
      { kind: "points", label: "Estimate", colour: "blue", x, y: values },
    ],
    height: 250,
  };
}

export function speciesChart({ all, species }: Iris): ChartSpec {
  const marks = [
    { colour: "blue", shape: "circle" },
    { colour: "orange", shape: "diamond", radius: 4.5 },
    { colour: "green", shape: "triangle", radius: 4 },
  ] as const;
  const series = SPECIES.map((label, place): Series => {
    const rows = rowsWhere(species, (name) => name === label);
    const along = (name: string) => pick(columnOf(all, name).values, rows);
    return { kind: "points", label, opacity: 0.8, ...marks[place], x: along("petal_length"), y: along("petal_width") };
  });
  const unit = "sd from the mean";
  return { x: { title: "Petal length", unit }, y: { title: "Petal width", unit }, series, height: 300 };
}
