import { format } from "../../kit/index.ts";
import { best } from "../shared/columns.ts";
import type { Run } from "./analysis.ts";
import { nameOf } from "./settings.ts";

/** With fewer effective draws than this, the error estimates are themselves mostly noise. */
const FEWEST_USABLE = 50;

export const effective = ({ diagnostics }: Run): number => diagnostics.ess ?? 0;

/** Rounded down, like the count in the library's own warning. */
export const effectiveText = (run: Run): string => format.count(Number(Math.floor(effective(run)).toPrecision(2)));

export const paretoText = ({ diagnostics }: Run): string => format.fixed(diagnostics.paretoK ?? Number.NaN, 2);

export const quoted = ({ sampler }: Run): string => `“${nameOf(sampler)}”`;

function isHeavyTailed({ diagnostics: { paretoK = 0, paretoKLimit = 0.7 } }: Run): boolean {
  return !(paretoK <= paretoKLimit);
}

export const hasFailed = (run: Run): boolean => isHeavyTailed(run) || !(effective(run) >= FEWEST_USABLE);

export function verdictOf(run: Run): string {
  if (hasFailed(run)) return "failed";
  return run.diagnostics.reliable ? "reliable" : "needs more draws";
}

export function failureOf(run: Run): string {
  const worth = `its ${format.count(run.sampler.draws)} draws are worth about ${effectiveText(run)}`;
  return `${quoted(run)} has failed: ${isHeavyTailed(run) ? `its Pareto k is ${paretoText(run)}, and ` : ""}${worth}.`;
}

/** Which proposal does best, and how `run` stands beside it. Each figure follows the name that it belongs to. */
export function rankingOf(run: Run, rivals: Run[]): string {
  const working = rivals.filter((rival) => !hasFailed(rival));
  if (working.length === 0) return "With so few draws no proposal can be trusted.";
  const leader = best(working, effective);
  const figures = (of: Run) => `${effectiveText(of)} effective draws and k\u00a0=\u00a0${paretoText(of)}`;
  const among = leader === best(rivals, effective) ? "In this run" : "Of those that have not failed,";
  const lead = `${among} ${quoted(leader)} gets the most from its draws, with ${figures(leader)}.`;
  return leader === run ? lead : `${lead} ${quoted(run)} has ${figures(run)}.`;
}
