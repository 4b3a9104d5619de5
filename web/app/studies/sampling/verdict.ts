import { format } from "../../kit/index.ts";
import type { Run } from "./analysis.ts";

/** With fewer effective draws than this, the error estimates are themselves mostly noise. */
const FEWEST_USABLE = 50;

export const effective = ({ diagnostics }: Run): number => diagnostics.ess ?? 0;

/** Rounded down, like the count in the library's own warning. */
export const effectiveText = (run: Run): string => format.count(Number(Math.floor(effective(run)).toPrecision(2)));

export function isHeavyTailed({ diagnostics: { paretoK = 0, paretoKLimit = 0.7 } }: Run): boolean {
  return !(paretoK <= paretoKLimit);
}

export const hasFailed = (run: Run): boolean => isHeavyTailed(run) || !(effective(run) >= FEWEST_USABLE);

export function verdictOf(run: Run): string {
  if (hasFailed(run)) return "failed";
  return run.diagnostics.reliable ? "reliable" : "needs more draws";
}
