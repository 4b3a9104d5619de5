import { quoteName } from "../data/formula.ts";
import { toTable } from "../data/to-table.ts";
import { CredenceError } from "../errors.ts";
import { run } from "../runtime/run.ts";
import type { Matrix, Note } from "../types/common.ts";
import type { ForecastOptions } from "../types/forecast.ts";
import type { Column, Table } from "../types/table.ts";
import { ownOrJoined, timeColumn } from "./columns.ts";

/** The predictors' part of a request: their columns in the table's rows, and in those of the future. */
export interface Predictors {
  predictorNames: string[];
  predictors: Matrix;
  future: Matrix;
  futureTime?: Float64Array | undefined;
}

function futureTimes(future: Table, time: Column): Float64Array | undefined {
  if (!ownOrJoined(future, time.name)) return undefined;
  return timeColumn(future, time.name, time.type === "date").time.values;
}

export async function predictorsOf(
  table: Table,
  time: Column,
  options: ForecastOptions,
): Promise<(Predictors & { notes: Note[] }) | undefined> {
  if (!options.predictors?.trim()) {
    if (options.future === undefined) return undefined;
    throw new CredenceError(
      "invalid-option",
      "future holds the predictors' later values, but no predictors are named.",
    );
  }
  const future = options.future && toTable(options.future);
  const formula = `${quoteName(options.value)} ~ ${options.predictors.replace(/^\s*~/, "")}`;
  type Columns = { names: string[]; table: Matrix; future: Matrix; notes: Note[] };
  const columns = await run<Columns>("regression", "predictorColumns", { table, future, formula }, options);
  return {
    notes: columns.notes,
    predictorNames: columns.names,
    predictors: columns.table,
    future: columns.future,
    futureTime: future && futureTimes(future, time),
  };
}
