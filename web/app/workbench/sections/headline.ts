// A fit in one sentence.
import { format } from "../../kit/index.ts";
import { type Fitted, outlineOfPart } from "../analysis/results.ts";
import {
  type Coefficient,
  clearestFirst,
  coefficientsOf,
  isClear,
  logSdOf,
  type Meaning,
  perStep,
  ratioTexts,
  stepText,
} from "./coefficients.ts";
import { isAboutResponse } from "./parts.ts";
import { capitalised, hasShares, range, responseName } from "./words.ts";

function times(ratio: { median: number; lower: number; upper: number }, logSd: number, quantity: string): string {
  const { value, interval } = ratioTexts(ratio, logSd);
  return `${value} times ${quantity} (95% interval ${interval})`;
}

function consequence(fitted: Fitted, coefficient: Coefficient, { step }: Meaning): string {
  const { value, lower, upper, error } = perStep(coefficient);
  const { part, hazard } = coefficient;
  if (part.ratio) {
    const ratio = times({ median: value, lower, upper }, error, part.ratio.of);
    if (!hazard) return ratio;
    const raised = { median: hazard.median ** step, lower: hazard.lower ** step, upper: hazard.upper ** step };
    return `${ratio}, and ${times(raised, logSdOf(raised), "the hazard")}`;
  }
  const { fit } = fitted;
  if (fitted.fit.response.transform === "log") {
    const ratio = { median: Math.exp(value), lower: Math.exp(lower), upper: Math.exp(upper) };
    return times(ratio, error, `the median ${fit.response.columns[0]}`);
  }
  const text = (change: number) => format.estimate(Math.abs(change), error / 10);
  const [least, most] = value > 0 ? [lower, upper] : [upper, lower];
  return `${responseName(fit)} ${value > 0 ? "higher" : "lower"} by ${text(value)} (95% interval ${range(text(least), text(most))})`;
}

function linkSentence(fitted: Fitted, coefficient: Coefficient, meaning: Meaning): string {
  const { column, level, reference } = meaning;
  const cause =
    level === undefined
      ? `an increase of ${stepText(meaning)} in ${column}`
      : `${column} being ${level} rather than ${reference}`;
  const link = `${cause} goes with ${consequence(fitted, coefficient, meaning)}.`;
  if (outlineOfPart(fitted, coefficient.part.key).terms.length > 1) return `With the other predictors equal, ${link}`;
  return level === undefined ? capitalised(link) : `In these data, ${link}`;
}

export function headline(fitted: Fitted): string {
  const slopes = coefficientsOf(fitted).filter(({ isSlope }) => isSlope);
  const clear = clearestFirst(slopes.filter(isClear));
  const response = responseName(fitted.fit);
  if (slopes.length === 0) {
    const subject = hasShares(fitted.fit) ? "the share of each level" : "the average";
    return `With no predictors, the model describes only ${subject} of ${response}. Add some to see what goes with it.`;
  }
  if (clear.length === 0)
    return `No coefficient shows a clear link with ${response}: every 95% interval includes zero.`;
  // The zeros and the spread lead only where the response's own formula shows nothing.
  const own = clear.filter(({ part }) => isAboutResponse(part));
  const leading = own.length > 0 ? own : clear;
  const readable = leading.find(({ meaning }) => meaning);
  if (!readable?.meaning) {
    return `${format.count(clear.length)} of ${format.plural(slopes.length, "coefficient")} clearly ${clear.length === 1 ? "differs" : "differ"} from zero; the curves below show what that means for ${response}.`;
  }
  const rest = readable === leading[0] ? "" : " Another term has a clearer link still, which the effect curves show.";
  return linkSentence(fitted, readable, readable.meaning) + rest;
}
