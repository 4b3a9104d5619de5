import type { Fit, FitOptions, Table } from "credence";
import { choiceField, defineSettings, type Library, numberField } from "../../kit/index.ts";
import { type Co2, FEWEST_TRAINING_MONTHS, monthsOf } from "./data.ts";

export const settings = defineSettings("co2", {
  degree: numberField(10, 0, 14, { integer: true }),
  harmonics: numberField(10, 0, 12, { integer: true }),
  period: numberField(0.057, 0.054, 0.06),
  priorVariance: numberField(1, 1e-4, 1e4),
  noiseVariance: numberField(1e-4, 1e-6, 0.1),
  /** Months by which the end of training is moved. */
  shift: numberField(0, -360, 52, { integer: true }),
  view: choiceField("test", ["test", "later", "whole"]),
});

export type Model = Omit<typeof settings.value, "view">;

export function formulaOf({ degree, harmonics, period }: Model): string {
  const trend = degree > 0 ? `poly(x, ${degree}, raw = TRUE)` : "1";
  return harmonics > 0 ? `y ~ ${trend} + fourier(x, ${period}, ${harmonics})` : `y ~ ${trend}`;
}

/** The shifts that leave enough months to train on and a full test window. */
export function shiftRange({ x, trainCount, testCount }: Co2): { min: number; max: number } {
  const { min, max } = settings.fields.shift;
  return {
    min: Math.max(min, FEWEST_TRAINING_MONTHS - trainCount),
    max: Math.min(max, x.length - trainCount - testCount),
  };
}

/** The number of months that the model learns from. */
export function trainingEnd(co2: Co2, { shift }: Model): number {
  const { min, max } = shiftRange(co2);
  return co2.trainCount + Math.min(max, Math.max(min, shift));
}

/** The training months, the formula and the options. */
export function problemOf(co2: Co2, model: Model): [Table, string, FitOptions] {
  const { priorVariance: variance, noiseVariance } = model;
  const train = monthsOf(co2, 0, trainingEnd(co2, model));
  return [train, formulaOf(model), { family: "gaussian", prior: { variance }, noiseVariance }];
}

export const fitModel = (library: Library, co2: Co2, model: Model): Promise<Fit> =>
  library.fit(...problemOf(co2, model));
