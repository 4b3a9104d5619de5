// What each coefficient of a fit stands for, so that it can be put into words.
import type { Fit, FormulaPart, ModelDescription, Parameter } from "credence";
import { format } from "../../kit/index.ts";
import { type Dataset, effectColumns, type Field, type Fitted, transformOf } from "../analysis/results.ts";
import { INTERCEPT } from "../model/priors.ts";
import { eventOf, isProbability, plain, range } from "./words.ts";

export interface Coefficient extends Parameter {
  label: string;
  ratio?: Fit["ratios"][number] | undefined;
  /** False for the intercept and the noise. */
  isSlope: boolean;
  /** One of several that shape a curve together, and mean nothing alone. */
  shapesCurve: boolean;
  /** Set where it can be read alone: its column is in no other term. */
  meaning?: { column: string; step: number; unit?: string; level?: string; reference?: string } | undefined;
}

/** A formula counts dates in days. */
const DAY = 86_400_000;
const OTHER_LABELS = new Map([
  [INTERCEPT, "Intercept"],
  ["sigma", "Noise (sigma)"],
  ["overdispersion", "Overdispersion"],
]);

/** Names parameters for a reader: "species: Gentoo" for speciesGentoo. */
export function labeller({ fields }: Dataset, { predictors }: ModelDescription): (name: string) => string {
  const labels = new Map(OTHER_LABELS);
  for (const { name, levels } of predictors) {
    const { typed, type } = fields.get(name) as Field;
    if (!levels) labels.set(typed, type === "date" ? `${name}, per day` : name);
    for (const level of levels ?? [])
      labels.set(typed + level, `${name}: ${level}`).set(`factor(${typed})${level}`, `${name}: ${level}`);
  }
  return (name) =>
    labels.get(name) ??
    name
      .split(":")
      .map((part) => labels.get(part) ?? plain(part))
      .join(" × ");
}

export const stepText = ({ step, unit }: NonNullable<Coefficient["meaning"]>): string =>
  `${format.significant(step)}${unit ? ` ${unit}${step === 1 ? "" : "s"}` : ""}`;

function meaningsOf({ dataset, outline, fit }: Fitted): Map<string, Coefficient["meaning"]> {
  const uses = new Map<string, number>();
  for (const column of [...outline.terms, ...outline.offsets].flatMap(({ columns }) => columns))
    uses.set(column, (uses.get(column) ?? 0) + 1);
  const levelsOf = new Map(fit.predictors.map(({ name, levels }) => [name, levels]));
  const meanings = new Map<string, Coefficient["meaning"]>();
  for (const { text, columns } of outline.terms) {
    const [column = ""] = columns;
    const field = dataset.fields.get(column) as Field;
    if (uses.get(column) !== 1 || (text !== field.typed && text !== `factor(${field.typed})`)) continue;
    const [reference, ...levels] = levelsOf.get(column) ?? [];
    if (reference !== undefined && fit.hasIntercept) {
      for (const level of levels) meanings.set(text + level, { column, step: 1, level, reference });
    } else if (reference === undefined && field.type === "number") {
      const { sd, isCount } = field.summary;
      meanings.set(text, { column, step: Math.max(isCount ? 1 : 0, Number(sd.toPrecision(1))) });
    } else if (reference === undefined && field.type === "date") {
      meanings.set(text, { column, step: Number((field.summary.sd / DAY).toPrecision(1)), unit: "day" });
    }
  }
  return meanings;
}

export function coefficientsOf(fitted: Fitted): Coefficient[] {
  const meanings = meaningsOf(fitted);
  const labelOf = labeller(fitted.dataset, fitted.fit);
  const ratios = new Map(fitted.fit.ratios.map((ratio) => [ratio.name, ratio]));
  return fitted.fit.parameters.map((parameter) => {
    const { name } = parameter;
    const meaning = meanings.get(name);
    const shapesCurve = !meaning && /(^|:)(poly|fourier)\(/.test(name);
    const isSlope = meaning !== undefined || !OTHER_LABELS.has(name);
    return {
      ...parameter,
      label: labelOf(name),
      isSlope,
      shapesCurve,
      meaning,
      ratio: isSlope && !shapesCurve ? ratios.get(name) : undefined,
    };
  });
}

export const isClear = ({ lower, upper }: Parameter): boolean => lower > 0 || upper < 0;

export const clearestFirst = (slopes: Coefficient[]): Coefficient[] =>
  slopes.toSorted((a, b) => Math.abs(b.mean) / b.sd - Math.abs(a.mean) / a.sd);

/** The columns that have an effect to draw, by the clearest coefficient that each has a part in. */
export function clearestColumns(fitted: Fitted): string[] {
  const slopes = clearestFirst(coefficientsOf(fitted).filter(({ isSlope }) => isSlope));
  // A coefficient's name is its term's, with a level or a number after each factor.
  const termOf = (name: string) => {
    const factors = name.split(":");
    const fits = ({ text }: FormulaPart) => text.split(":").every((factor, at) => factors[at]?.startsWith(factor));
    return fitted.outline.terms.filter(fits).sort((a, b) => b.text.length - a.text.length)[0];
  };
  const ranked = slopes.flatMap(({ name, meaning }) => meaning?.column ?? termOf(name)?.columns ?? []);
  return [...new Set([...ranked, ...effectColumns(fitted)])];
}

/** The change that goes with one typical step in the predictor: a ratio where the family has them. */
export function perStep({ meaning, ratio, median, lower, upper, sd }: Coefficient): {
  value: number;
  lower: number;
  upper: number;
  error: number;
} {
  const step = meaning?.step ?? 1;
  if (!ratio) return { value: median * step, lower: lower * step, upper: upper * step, error: sd * step };
  return { value: ratio.median ** step, lower: ratio.lower ** step, upper: ratio.upper ** step, error: sd * step };
}

/** Two digits of the posterior's width, where the sampler's own error allows. */
export const digitsFor = ({ sd, mcse }: Parameter): number => Math.max(mcse, sd / 10);

/** A ratio and its interval, to the same place unless the interval spans several. `logSd` is the sd of its log. */
export function ratioTexts({ median, lower, upper }: Omit<Fit["ratios"][number], "name">, logSd: number) {
  const text = (ratio: number) => format.estimate(ratio, (logSd < 0.5 ? median * logSd : ratio / 2) / 5);
  return { value: text(median), interval: range(text(lower), text(upper)) };
}

function strongestLink(fitted: Fitted, coefficient: Coefficient): string {
  const meaning = coefficient.meaning as NonNullable<Coefficient["meaning"]>;
  const { column, level, reference } = meaning;
  const { fit } = fitted;
  const { value, lower, upper, error } = perStep(coefficient);
  const cause =
    level === undefined
      ? `an increase of ${stepText(meaning)} in ${column}`
      : `${column} being ${level} rather than ${reference}`;
  const response = plain(fit.response.name);
  if (coefficient.ratio) {
    const texts = ratioTexts({ median: value, lower, upper }, error);
    const outcome = isProbability(fit) ? `the odds ${eventOf(fit)}` : `the expected ${response}`;
    return `${cause} goes with ${texts.value} times ${outcome} (95% interval ${texts.interval})`;
  }
  if (transformOf(fitted) === "log") {
    const texts = ratioTexts({ median: Math.exp(value), lower: Math.exp(lower), upper: Math.exp(upper) }, error);
    return `${cause} goes with ${texts.value} times the median ${fit.response.columns[0]} (95% interval ${texts.interval})`;
  }
  const text = (change: number) => format.estimate(Math.abs(change), error / 10);
  const [least, most] = value > 0 ? [lower, upper] : [upper, lower];
  return `${cause} goes with ${response} ${value > 0 ? "higher" : "lower"} by ${text(value)} (95% interval ${range(text(least), text(most))})`;
}

/** The fit in one sentence. */
export function headline(fitted: Fitted): string {
  const slopes = coefficientsOf(fitted).filter(({ isSlope }) => isSlope);
  const clear = clearestFirst(slopes.filter(isClear));
  const response = plain(fitted.fit.response.name);
  if (slopes.length === 0)
    return `With no predictors, the model describes only the average of ${response}. Add some to see what goes with it.`;
  if (clear.length === 0)
    return `No coefficient shows a clear link with ${response}: every 95% interval includes zero.`;
  const readable = clear.find(({ meaning }) => meaning);
  if (!readable) {
    return `${format.count(clear.length)} of ${format.plural(slopes.length, "coefficient")} clearly ${clear.length === 1 ? "differs" : "differ"} from zero; the curves below show what that means for ${response}.`;
  }
  const sentence = strongestLink(fitted, readable);
  const rest = readable === clear[0] ? "" : " Another term has a clearer link still, which the effect curves show.";
  if (fitted.outline.terms.length > 1) return `With the other predictors equal, ${sentence}.${rest}`;
  return readable.meaning?.level === undefined ? `A${sentence.slice(1)}.` : `In these data, ${sentence}.`;
}
