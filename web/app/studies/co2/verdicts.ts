// The sentences of Study 3 that pass judgement on a forecast.
import { format } from "../../kit/index.ts";
import type { Forecast, WindowScore } from "./analysis.ts";

/** Within this factor, two spreads are as good as equal. */
const ALIKE = 1.2;
/** A band that ends this many times as wide as it starts has grown quickly. */
const QUICK_GROWTH = 2;
/** A band that promises 99.7% and holds less than this has failed. */
const LEAST_COVERAGE = 0.95;
/** An error this many times smaller than the median is put down to luck. */
const LUCKY = 2;

export const insideOf = ({ inside, rows }: WindowScore): string =>
  inside === rows ? `all ${rows}` : `${inside || "none"} of the ${rows}`;

export const halfWidth = ({ mean, upper }: Forecast, row: number): number =>
  (upper[row] as number) - (mean[row] as number);

export const isLucky = (error: number, median: number): boolean => LUCKY * error < median;

export function bandVerdict(forecast: Forecast): string {
  const { model, trainEnd, testEnd, test } = forecast;
  const growth = halfWidth(forecast, testEnd - 1) / halfWidth(forecast, trainEnd);
  const isQuick = growth > QUICK_GROWTH;
  const cause = isQuick
    ? `Beyond the data, small doubts about a polynomial of degree ${model.degree} are magnified quickly.`
    : `It ${growth < ALIKE ? "hardly grows" : "grows slowly"}, because the model takes its own form for granted: it admits no trend but this polynomial.`;
  const held = `holds ${insideOf(test)} test months`;
  if (test.coverage < LEAST_COVERAGE)
    return `${cause} The band ${held}, so it is too narrow for this forecast’s error.`;
  return `${cause} The band ${held}${isQuick ? ", but one that widens so fast is easy to stay inside" : ""}.`;
}

export function noiseVerdict({ train, noiseSd }: Forecast): string {
  const ratio = train.rmse / noiseSd;
  if (ratio > ALIKE) return `${format.fixed(ratio, 1)} times as large, so the model is too sure of itself`;
  if (ratio < 1 / ALIKE)
    return `only ${format.significant(ratio, 2)} times as large, so the model assumes more noise than there is`;
  return "about the same";
}
