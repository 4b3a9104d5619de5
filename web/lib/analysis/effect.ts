import { selectRows } from "../data/select-rows.ts";
import { toTable } from "../data/to-table.ts";
import { evaluate, predict } from "../regression/predict.ts";
import { stateOf } from "../regression/state.ts";
import { run } from "../runtime/run.ts";
import type { Effect } from "../types/analysis.ts";
import type { Note } from "../types/common.ts";
import type { Fit } from "../types/fit.ts";
import type { PredictOptions } from "../types/posterior.ts";
import type { Column, Data, Table } from "../types/table.ts";
import { sampleRows, usedRows } from "./rows.ts";

const DRAWN_POINTS = 1000;

interface EffectGrid {
  varied: Column;
  held: Column[];
  positions: Float64Array;
}

function heldValue({ name, values, levels }: Column): Effect["heldAt"][number] {
  const value = values[0] as number;
  return { column: name, value: levels?.[value] ?? value };
}

async function observedPoints(fit: Fit, sample: Table, positions: Float64Array, options: PredictOptions) {
  const rows = await usedRows([], sample, DRAWN_POINTS);
  const { observed } = await evaluate(fit, selectRows(sample, rows), options);
  const x = rows.map((row) => positions[row] as number);
  const isKnown = (_: number, i: number) => !Number.isNaN(x[i]) && !Number.isNaN(observed[i]);
  return { x: x.filter(isKnown), y: observed.filter(isKnown) };
}

/** The expected response along one predictor, with the others at their medians or commonest levels. */
export async function effect(fit: Fit, data: Data, column: string, options: PredictOptions = {}): Promise<Effect> {
  stateOf(fit);
  const table = toTable(data);
  const sample = selectRows(table, await sampleRows(fit, table));
  const input = { table: sample, predictors: fit.predictors, column: String(column) };
  const { varied, held, positions } = await run<EffectGrid>("analysis", "effectGrid", input);
  const curve = await predict(fit, { rowCount: varied.values.length, columns: [varied, ...held], notes: [] }, options);
  const notes: Note[] = curve.skipped.map(({ reason }) => ({
    code: "gap",
    message: `Part of the effect of ${column} is left empty: ${reason}.`,
  }));
  return {
    column,
    type: varied.type,
    x: varied.values,
    ...(varied.levels && { levels: varied.levels }),
    mean: curve.mean,
    lower: curve.meanLower,
    upper: curve.meanUpper,
    heldAt: held.map(heldValue),
    points: await observedPoints(fit, sample, positions, options),
    notes,
  };
}
