import { run } from "../runtime/run.ts";
import type { ColumnSummary, Standardised, StandardiseOptions } from "../types/analysis.ts";
import type { Column } from "../types/table.ts";
import { toTable } from "./to-table.ts";

/** Counts, centre, spread and a small histogram of a column, or its commonest levels. */
export async function summarise(column: Column): Promise<ColumnSummary> {
  const table = toTable({ rowCount: column?.values?.length ?? 0, columns: [column], notes: [] });
  return run("regression", "summarise", { table });
}

/** Subtracts the mean and divides by the sd. Missing values stay missing and are not counted. */
export async function standardise(values: ArrayLike<number>, options: StandardiseOptions = {}): Promise<Standardised> {
  return run("regression", "standardise", { values, over: options.over, ddof: options.ddof });
}
