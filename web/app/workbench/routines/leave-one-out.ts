// Leave-one-out has three numbers for every row, and may refit the model. It is done once for a fit, and stays here.
import { type Comparison, type Control, compare, type Fit, type Loo, loo, type Progress, type Table } from "credence";
import { workersFor } from "./workers.ts";

const CHARTED = 2000;

export interface Influence extends Pick<Loo, "elpd" | "se" | "notes"> {
  /** The rows with the highest Pareto k, highest first. */
  top: { row: number; k: number }[];
}

/** By the fit alone, since only its own rows can be left out. */
const known = new WeakMap<Fit, Influence & Pick<Loo, "pointwise" | "weights">>();

/** The places of the largest values, largest first. Of equal values the earlier wins. */
export function largest(values: Float64Array, count: number): number[] {
  const best = (places: number[]) =>
    places.sort((a, b) => (values[b] as number) - (values[a] as number) || a - b).slice(0, count);
  let kept: number[] = [];
  let cutoff = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    if (Number.isNaN(value) || (value <= cutoff && kept.length >= count)) continue;
    if (kept.push(at) < 2 * count) continue;
    kept = best(kept);
    cutoff = values[kept.at(-1) as number] as number;
  }
  return best(kept);
}

async function looOnce(fit: Fit, table: Table, control: Control) {
  const before = known.get(fit);
  if (before) return before;
  const { elpd, se, notes, pointwise, weights, paretoK, rows } = await loo(fit, table, {
    ...control,
    ...workersFor(fit),
  });
  const top = largest(paretoK, CHARTED).map((at) => ({ row: rows[at] as number, k: paretoK[at] as number }));
  const result = { elpd, se, notes, top, pointwise, weights };
  known.set(fit, result);
  return result;
}

export async function influence(fit: Fit, table: Table, control: Control = {}): Promise<Influence> {
  const { elpd, se, notes, top } = await looOnce(fit, table, control);
  return { elpd, se, notes, top };
}

export async function compareFits(fits: Fit[], table: Table, control: Control = {}): Promise<Comparison[]> {
  const loos = [];
  for (const [at, fit] of fits.entries()) {
    const onProgress = ({ stage, fraction }: Progress) =>
      control.onProgress?.({ stage: `Model ${at + 1} of ${fits.length}: ${stage}`, fraction });
    loos.push(await looOnce(fit, table, { ...control, onProgress }));
  }
  return compare(fits, table, { loos });
}
