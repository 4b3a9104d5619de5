// What each family can take, told from the library's registry, and what a model loses when its family changes.
import type { FamilyInfo } from "credence";
import type { Model } from "../project/project.ts";
import { withEntry } from "../project/records.ts";
import { capitalised } from "../sections/words.ts";
import type { LeftSide, Piece } from "./left-side.ts";
import { ownPriorsOf, withoutOwnPriors } from "./priors.ts";

type Options = Model["options"];

export const isContinuous = ({ support }: FamilyInfo): boolean => ["real", "positive", "unit"].includes(support);
export const hasLevels = ({ support }: FamilyInfo): boolean => support === "ordered" || support === "unordered";
export const hasNoise = ({ shapes }: FamilyInfo): boolean => shapes.some(({ isNoise }) => isNoise);
const hasTrials = ({ support }: FamilyInfo) => support === "successes";
const hasTwoOutcomes = (family: FamilyInfo) => family.support === "binary" || hasTrials(family);

export const choiceOf = ({ kind, label }: FamilyInfo): string => `${capitalised(kind)} (${label})`;

export const PIECES: Record<Piece, { noun: string; suits(family: FamilyInfo): boolean }> = {
  trials: { noun: "trials", suits: hasTrials },
  failures: { noun: "failures", suits: hasTrials },
  event: { noun: "event", suits: isContinuous },
  cens: { noun: "censoring", suits: isContinuous },
  se: { noun: "known errors", suits: (family) => hasNoise(family) && family.link === "identity" },
  freq: { noun: "frequencies", suits: () => true },
  weights: { noun: "sampling weights", suits: () => true },
};

export const unsuitedPieces = (side: LeftSide, family: FamilyInfo): Piece[] =>
  (Object.keys(PIECES) as Piece[]).filter((piece) => side[piece] && !PIECES[piece].suits(family));

/** Coefficients, their priors and offsets mean the same in families that share this. */
export const scaleOf = (family: FamilyInfo): string => (hasLevels(family) ? family.support : family.link);

export function withPart(options: Options, part: "zero" | "sigma", formula: string | undefined): Options {
  const parts = withEntry(options.parts, part, formula);
  return withEntry(options, "parts", Object.keys(parts).length > 0 ? parts : undefined);
}

/** The options under another family, and in words what they have lost. `side` is the left side under that family. */
export function withFamily(before: Options, side: LeftSide, from: FamilyInfo | undefined, to: FamilyInfo) {
  let options: Options = { ...before, family: to.name };
  const lost: string[] = [];
  if (from && scaleOf(from) !== scaleOf(to)) {
    if (ownPriorsOf(options.prior).length > 0) lost.push("the priors that you set");
    options = withoutOwnPriors(options);
  }
  if (options.zeros && !to.zeros.includes(options.zeros)) {
    lost.push("the extra zeros");
    options = withPart(withEntry(options, "zeros", undefined), "zero", undefined);
  }
  if (!hasNoise(to) && (options.parts?.sigma || options.noiseVariance)) {
    lost.push(options.noiseVariance ? "the known noise" : "the formula for the spread");
    options = withPart(withEntry(options, "noiseVariance", undefined), "sigma", undefined);
  }
  // A list of choices says only which comes first, and must not pass for an order.
  if (options.levels && (!hasLevels(to) || (from?.support === "unordered" && to.support === "ordered"))) {
    lost.push("the order of the levels");
    options = withEntry(options, "levels", undefined);
  }
  if (!side.event && !hasTwoOutcomes(to)) options = withEntry(options, "event", undefined);
  return { options, lost };
}
