import { checkOptions, oneOf } from "../options.ts";
import type { Link } from "../types/family.ts";

const INVERSES: Record<Link, (linear: number) => number> = {
  identity: (linear) => linear,
  log: Math.exp,
  logit: (linear) => 1 / (1 + Math.exp(-linear)),
};

/** A value of the linear predictor on the response's scale. A model's link is `model.likelihood.link`. */
export function inverseLink(link: Link, linear: number): number {
  checkOptions({ link: String(link) }, { link: oneOf(...Object.keys(INVERSES)) });
  return INVERSES[link](linear);
}
