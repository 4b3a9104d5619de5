import { type Column, localTimes, type Table, type UpcomingSteps } from "credence";
import { Failure, format } from "../../kit/index.ts";
import type { Scenario } from "../settings.ts";
import { timeColumns } from "./time-columns.ts";

export type Value = number | string;
/** By column, a value for each step. */
export type Future = Record<string, Value[]>;

/** A column whose future the reader can set. */
export interface Input {
  name: string;
  levels: string[] | undefined;
  /** For each step, the value in the table's row for that time, if it has one. */
  given: (Value | undefined)[];
  /** At the last reading. */
  last: Value;
}

export interface Plan {
  steps: UpcomingSteps;
  timeName: string;
  /** Whether a predictor is computed from the time itself. */
  usesTime: boolean;
  inputs: Input[];
}

function cellOf({ values, levels }: Column, row: number): Value | undefined {
  const cell = values[row] ?? Number.NaN;
  return Number.isNaN(cell) ? undefined : (levels?.[cell] ?? cell);
}

export function planOf(table: Table, timeName: string, steps: UpcomingSteps, predictors: string[]): Plan {
  const columns = table.columns.filter(({ name }) => name !== timeName && predictors.includes(name));
  const inputs = columns.map((column) => ({
    name: column.name,
    levels: column.levels,
    given: steps.rows.map((row) => cellOf(column, row)),
    last: cellOf(column, steps.lastRow) as Value,
  }));
  return { steps, timeName, usesTime: predictors.includes(timeName), inputs };
}

/** What was typed for a column, by time. The value for every step has no time. */
export const typedFor = (scenario: Scenario, column: string): Map<number | undefined, Value> =>
  new Map(scenario.filter((entry) => entry.column === column).map(({ time, value }) => [time, value]));

export const untypedValue = (input: Input, step: number, everyStep: Value | undefined): Value =>
  everyStep ?? input.given[step] ?? input.last;

export function futureOf({ steps, timeName, usesTime, inputs }: Plan, scenario: Scenario): Future {
  const columns = inputs.map((input) => {
    const typed = typedFor(scenario, input.name);
    return [
      input.name,
      Array.from(steps.time, (time, step) => typed.get(time) ?? untypedValue(input, step, typed.get(undefined))),
    ];
  });
  const times = Array.from(steps.time, (time) => (steps.timeType === "date" ? new Date(time).toJSON() : time));
  return Object.fromEntries(usesTime ? [[timeName, times], ...columns] : columns);
}

export function withValue(
  scenario: Scenario,
  column: string,
  time: number | undefined,
  value: Value | undefined,
): Scenario {
  const others = scenario.filter((entry) => entry.column !== column || entry.time !== time);
  return value === undefined ? others : [...others, { column, value, ...(time !== undefined && { time }) }];
}

/** A file's rows are matched by time if it has that column, and else taken in order. */
export function scenarioFrom(file: Table, { steps, timeName, inputs }: Plan): Scenario {
  const columns = file.columns.filter((column) => inputs.some(({ name }) => name === column.name));
  if (columns.length === 0) {
    const wanted = format.list(inputs.map(({ name }) => `“${name}”`));
    throw new Failure({ code: "unknown-column", message: `The file has none of the predictors’ columns: ${wanted}.` });
  }
  const times = timeColumns(file).find(({ name }) => name === timeName);
  const rowAt = new Map(Array.from(times ? localTimes(times) : steps.time, (time, row) => [time, row]));
  const scenario = columns.flatMap((column) =>
    [...steps.time].flatMap((time) => {
      const value = cellOf(column, rowAt.get(time) ?? -1);
      return value === undefined ? [] : [{ column: column.name, time, value }];
    }),
  );
  if (scenario.length > 0) return scenario;
  throw new Failure({
    code: "missing-future",
    message: "The file has no value for any of the times that are forecast.",
  });
}
