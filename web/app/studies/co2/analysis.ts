import type { Fit, Note, Progress, Score } from "credence";
import type { Library } from "../../kit/index.ts";
import { type Co2, monthsOf, unscale } from "./data.ts";
import { fitModel, type Model, settings, shiftRange, trainingEnd } from "./model.ts";

/** The probability within 3 sd of a Gaussian's mean. */
export const THREE_SD = 0.9973002039367398;
const SWING_STEP_MONTHS = 4;

/** A score with its RMSE in ppm. Its log density stays in standardised units, as the course reports it. */
export interface WindowScore extends Score {
  inside: number;
}

export interface Forecast {
  co2: Co2;
  model: Model;
  /** Rows before `trainEnd` are training months, and from there to `testEnd` test months. */
  trainEnd: number;
  testEnd: number;
  /** In ppm, for every month of the record. */
  mean: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  noiseSd: number;
  evidence: number;
  parameters: Fit["parameters"];
  notes: Note[];
  train: WindowScore;
  test: WindowScore;
  later: WindowScore | undefined;
}

export interface Details {
  forecast: Forecast;
  /** The test score for each end of training. */
  swing: { trainEnd: number; test: WindowScore }[];
  medianRmse: number;
  /** The log evidence for 0, 1, 2 and more harmonics. */
  evidenceByHarmonics: number[];
}

async function scoreWindow(library: Library, fit: Fit, co2: Co2, from: number, to: number): Promise<WindowScore> {
  const score = await library.score(fit, monthsOf(co2, from, to), { level: THREE_SD });
  return { ...score, rmse: score.rmse * co2.ppmScale.spread, inside: Math.round(score.coverage * score.rows) };
}

export async function forecastCo2(library: Library, co2: Co2, model: Model): Promise<Forecast> {
  const fit = await fitModel(library, co2, model);
  const trainEnd = trainingEnd(co2, model);
  const [testEnd, recordEnd] = [trainEnd + co2.testCount, co2.x.length];
  const [predicted, train, test, later] = await Promise.all([
    library.predict(fit, monthsOf(co2, 0, recordEnd), { level: THREE_SD }),
    scoreWindow(library, fit, co2, 0, trainEnd),
    scoreWindow(library, fit, co2, trainEnd, testEnd),
    testEnd < recordEnd ? scoreWindow(library, fit, co2, testEnd, recordEnd) : undefined,
  ]);
  return {
    ...{ co2, model, trainEnd, testEnd, train, test, later },
    mean: unscale(predicted.mean, co2.ppmScale),
    lower: unscale(predicted.lower, co2.ppmScale),
    upper: unscale(predicted.upper, co2.ppmScale),
    noiseSd: Math.sqrt(model.noiseVariance) * co2.ppmScale.spread,
    evidence: fit.evidence.value,
    parameters: fit.parameters,
    notes: fit.notes,
  };
}

export async function findDetails(
  library: Library,
  forecast: Forecast,
  report?: (progress: Progress) => void,
): Promise<Details> {
  const { co2, model } = forecast;
  const { min, max } = shiftRange(co2);
  const swing: Details["swing"] = [];
  for (let shift = SWING_STEP_MONTHS * Math.ceil(min / SWING_STEP_MONTHS); shift <= max; shift += SWING_STEP_MONTHS) {
    report?.({ stage: "Moving the end of training", fraction: (shift - min) / (max - min + 1) });
    const trainEnd = co2.trainCount + shift;
    const fit = await fitModel(library, co2, { ...model, shift });
    swing.push({ trainEnd, test: await scoreWindow(library, fit, co2, trainEnd, trainEnd + co2.testCount) });
  }
  const errors = Float64Array.from(swing, ({ test }) => test.rmse);
  const { median } = await library.summarise({ name: "rmse", type: "number", values: errors });

  const evidenceByHarmonics: number[] = [];
  for (let harmonics = 0; harmonics <= settings.fields.harmonics.max; harmonics++) {
    evidenceByHarmonics.push((await fitModel(library, co2, { ...model, harmonics })).evidence.value);
  }
  return { forecast, swing, medianRmse: median, evidenceByHarmonics };
}
