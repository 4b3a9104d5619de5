import { CredenceError } from "../errors.ts";
import { checkOptions, wholeNumber } from "../options.ts";
import { run } from "../runtime/run.ts";
import type { ColumnSummary, Standardised, StandardiseOptions } from "../types/analysis.ts";
import type { Column } from "../types/table.ts";
import { toTable } from "./to-table.ts";

/** Counts, centre, spread and a small histogram of a column, or its commonest levels. */
export async function summarise(column: Column): Promise<ColumnSummary> {
  const table = toTable({ rowCount: column?.values?.length ?? 0, columns: [column], notes: [] });
  return run("analysis", "summarise", { table });
}

function numbersIn(name: string, cells: ArrayLike<number>): Float64Array {
  const [column] = toTable({ [name]: cells }).columns;
  if (column?.type !== "number") throw new CredenceError("invalid-data", `${name} must hold only numbers.`);
  return column.values;
}

/** Subtracts the mean and divides by the sd. Missing values stay missing and are not counted. */
export async function standardise(values: ArrayLike<number>, options: StandardiseOptions = {}): Promise<Standardised> {
  checkOptions(options, { over: () => undefined, ddof: wholeNumber(0, 1) });
  const over = options.over && numbersIn("over", options.over);
  return run("regression", "standardise", { values: numbersIn("values", values), over, ddof: options.ddof });
}
