import type { Evidence, TuningPoint } from "credence";
import { defineSettings, type Library, numberField } from "../../kit/index.ts";
import { type Iris, MEASUREMENTS } from "../iris/data.ts";
import { irisModel, LINEAR } from "../iris/model.tsx";
import { best, evenSteps, matrixColumn, tableOf } from "../shared/columns.ts";

export const settings = defineSettings("prior", { variance: numberField(1, 0.01, 100) });

const CANDIDATES = [0.5, 1, 2];
export const CHECK_DRAWS = 40_000;
export const PRIOR_CURVES = 30;

export interface Point extends Evidence {
  variance: number;
}

export interface Contest {
  iris: Iris;
  candidates: Point[];
  winner: Point;
}

/** The Laplace evidence over the prior's variance. */
export interface Curve extends Contest {
  points: Point[];
  optimum: Point;
}

/** What one prior predicts before it has seen a flower, and how it fares afterwards. */
export interface PriorView extends Point {
  sepalWidth: number[];
  curves: Float64Array[];
}

export interface Details {
  curve: Curve;
  /** The candidates again, with the evidence found by importance sampling. */
  sampled: Point[];
  /** `spread` is the sd of the probabilities that the prior gives the training flowers. */
  narrowest: PriorView & { spread: number };
  widest: PriorView & { spread: number };
}

async function laplace(library: Library, iris: Iris, variance: number): Promise<Point> {
  // Several of these queue up at once, which must not pass for one long job that deserves more threads.
  const { evidence } = await library.fit(iris.train, LINEAR, { ...irisModel(variance), method: "laplace", workers: 1 });
  return { variance, ...evidence };
}

export async function compareCandidates(library: Library, iris: Iris): Promise<Contest> {
  const candidates = await Promise.all(CANDIDATES.map((variance) => laplace(library, iris, variance)));
  return { iris, candidates, winner: best(candidates, (point) => point.laplace) };
}

export async function traceCurve(library: Library, contest: Contest): Promise<Curve> {
  const { min: from, max: to } = settings.fields.variance;
  const options = { ...irisModel(from), method: "laplace", workers: 1, over: "variance", from, to } as const;
  const tuning = await library.tunePrior(contest.iris.train, LINEAR, options);
  const pointOf = ({ setting, evidence }: TuningPoint): Point => ({ variance: setting, ...evidence });
  return { ...contest, points: tuning.points.map(pointOf), optimum: pointOf(tuning.best) };
}

const sepalWidth = evenSteps(-3, 3, 41);
const averageFlowers = tableOf({
  ...Object.fromEntries(MEASUREMENTS.map((name) => [name, sepalWidth.map(() => 0)])),
  sepal_width: sepalWidth,
});

export async function viewPrior(library: Library, iris: Iris, variance: number): Promise<PriorView> {
  const model = irisModel(variance);
  const [point, along] = await Promise.all([
    laplace(library, iris, variance),
    library.simulatePrior(iris.train, LINEAR, { ...model, count: PRIOR_CURVES, workers: 1, at: averageFlowers }),
  ]);
  const curves = Array.from({ length: PRIOR_CURVES }, (_, draw) => matrixColumn(along.expected, draw));
  return { ...point, sepalWidth, curves };
}

async function viewWithSpread(library: Library, iris: Iris, variance: number) {
  const { expected } = await library.simulatePrior(iris.train, LINEAR, { ...irisModel(variance), count: 500 });
  const { spread } = await library.standardise(expected.values);
  return { ...(await viewPrior(library, iris, variance)), spread };
}

export async function findDetails(library: Library, curve: Curve): Promise<Details> {
  const { iris } = curve;
  const [narrowest, widest] = await Promise.all([
    viewWithSpread(library, iris, Math.min(...CANDIDATES)),
    viewWithSpread(library, iris, Math.max(...CANDIDATES)),
  ]);
  const sampled: Point[] = [];
  for (const variance of CANDIDATES) {
    const options = { ...irisModel(variance), method: "importance", draws: CHECK_DRAWS } as const;
    sampled.push({ variance, ...(await library.fit(iris.train, LINEAR, options)).evidence });
  }
  return { curve, sampled, narrowest, widest };
}
