/** The name of one of `families()`. */
export type Family = string;

/** The values that a response can take. `unit` is between 0 and 1; the last two are three or more levels. */
export type Support = "real" | "positive" | "unit" | "binary" | "successes" | "count" | "ordered" | "unordered";

export type Link = "identity" | "logit" | "log";

export type Zeros = "inflated" | "hurdle";

/** A positive parameter of a family. Its prior is a gamma distribution on a scale, of which it is a power. */
export interface Shape {
  name: string;
  /** In TeX. */
  symbol: string;
  /** What it is, in plain words. */
  meaning: string;
  power: number;
  /** The scale is above this. */
  floor: number;
  /** With 1, the prior is exponential. */
  priorShape: number;
  priorMean: number;
  /** Then `priorMean` is in units of the response's spread, and it can have a formula in `parts`. */
  isNoise: boolean;
}

export interface FamilyInfo {
  name: Family;
  /** Its name in a sentence. */
  label: string;
  /** What a response that suits it is, in plain words. */
  kind: string;
  /** The first family with a support is the default for it. The continuous ones can be censored. */
  support: Support;
  link: Link;
  /** What the exp of a slope is a ratio of, such as "odds" or "rate"; empty if it is none. */
  ratioOf: string;
  /** In TeX: the distribution of y_i, in terms of η_i and the shapes' symbols. */
  equation: string;
  shapes: Shape[];
  /** The values that the option `zeros` can have. */
  zeros: Zeros[];
  /** Whether it is the default for `Surv()`. Its fits have hazard ratios. */
  isForSurvival: boolean;
}
