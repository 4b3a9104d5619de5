import type { Column } from "credence";
import { download, fileStem, type Library } from "../../kit/index.ts";
import type { Predicted } from "./prediction.ts";
import { transformOf } from "./results.ts";

export interface Output extends Column {
  header: string;
  /** For rounding. */
  error: Float64Array;
}

const INVERSES: Record<string, (value: number) => number> = { log: Math.exp, sqrt: (value) => Math.max(0, value) ** 2 };

/** The columns to show and export. The first is the prediction itself; the last two bound the interval to quote. */
export function outputsOf({ fitted, prediction, level }: Predicted): Output[] {
  const { fit } = fitted;
  const { mean, meanLower, meanUpper, latentSd, sd, lower, upper } = prediction;
  const percent = Math.round(100 * level);
  const output = (name: string, header: string, values: Float64Array, error = latentSd): Output => ({
    name,
    header,
    type: "number",
    values,
    error,
  });
  const interval = (name: string, header: string, from: Float64Array, to: Float64Array, error = latentSd) => [
    output(`${name}_lower_${percent}`, header, from, error),
    output(`${name}_upper_${percent}`, header, to, error),
  ];
  if (fit.family === "bernoulli" || fit.family === "binomial") {
    return [
      output("probability", "Probability", mean),
      ...interval("probability", `${percent}% interval`, meanLower, meanUpper),
    ];
  }
  // A transform that keeps order carries a median and an interval back to the column's own units, but not a mean.
  const undo = INVERSES[transformOf(fitted) ?? ""];
  if (undo) {
    const error = mean.map((value, row) => undo(value + (latentSd[row] as number)) - undo(value));
    return [
      output("median", "Median", mean.map(undo), error),
      ...interval("median", `${percent}% interval of the median`, meanLower.map(undo), meanUpper.map(undo), error),
      ...interval("new", `${percent}% interval for a new case`, lower.map(undo), upper.map(undo), error),
    ];
  }
  return [
    output("expected", "Expected", mean),
    ...interval("expected", `${percent}% interval of the average`, meanLower, meanUpper),
    ...interval(
      "new",
      `${percent}% interval for a new case`,
      lower,
      upper,
      fit.family === "gaussian" ? latentSd : sd.map(() => 1),
    ),
  ];
}

/** For each input row, why it has no prediction. */
export function reasonsOf({ inputs, prediction: { skipped } }: Predicted): Column {
  const values = new Float64Array(inputs.rowCount).fill(Number.NaN);
  skipped.forEach(({ rows }, reason) => {
    for (const row of rows) values[row] = reason;
  });
  return { name: "why_empty", type: "category", values, levels: skipped.map(({ reason }) => reason) };
}

export async function downloadPredictions(library: Library, title: string, predicted: Predicted): Promise<void> {
  const outputs = outputsOf(predicted).map(({ name, type, values }): Column => ({ name, type, values }));
  const places: Column[] = predicted.rows
    ? [{ name: "data_row", type: "number", values: predicted.rows.map((row) => row + 1) }]
    : [];
  const csv = await library.csvWith(predicted.inputs, [...places, ...outputs, reasonsOf(predicted)]);
  download(`${fileStem(title)}.csv`, csv);
}
