import type { Table } from "credence";
import { columnOf, labelsOf, pick, rowsWhere, tableOf } from "../shared/columns.ts";
import { defineSource, refuse } from "../shared/source.ts";

export interface Scale {
  centre: number;
  spread: number;
}

/** The monthly record in time order: first the training months, then the test months, then any later ones. */
export interface Co2 {
  /** Standardised, as the model sees them. */
  x: Float64Array;
  y: Float64Array;
  year: Float64Array;
  ppm: Float64Array;
  yearScale: Scale;
  ppmScale: Scale;
  trainCount: number;
  testCount: number;
}

/** The course's file holds standardised values only. These undo that. */
const COURSE_YEARS: Scale = { centre: 1988.5417, spread: 17.537 };
const COURSE_PPM: Scale = { centre: 353.787, spread: 27.5286 };
export const FEWEST_TRAINING_MONTHS = 60;

export const unscale = (values: Float64Array, { centre, spread }: Scale): Float64Array =>
  values.map((value) => centre + spread * value);

/** Rows `from` up to `to`, with the columns x and y. */
export const monthsOf = ({ x, y }: Co2, from: number, to: number): Table =>
  tableOf({ x: x.subarray(from, to), y: y.subarray(from, to) });

function arrange(times: Float64Array, levels: Float64Array, split: string[], yearScale: Scale, ppmScale: Scale): Co2 {
  const order = [...times.keys()].sort((a, b) => (times[a] as number) - (times[b] as number));
  const [x, y] = [Float64Array.from(pick(times, order)), Float64Array.from(pick(levels, order))];
  const testRows = rowsWhere(pick(split, order), (name) => name === "test");
  const [trainCount = 0] = testRows;
  const testCount = testRows.length;
  if (testRows.at(-1) !== trainCount + testCount - 1) refuse("Its test months do not all follow its training months.");
  if (trainCount < FEWEST_TRAINING_MONTHS)
    refuse(`Fewer than ${FEWEST_TRAINING_MONTHS} months come before its test set.`);
  return { x, y, year: unscale(x, yearScale), ppm: unscale(y, ppmScale), yearScale, ppmScale, trainCount, testCount };
}

export const co2Source = defineSource<Co2>({
  name: "mauna_loa",
  courseColumns: ["x1", "y1"],
  async fromBundled(library, table) {
    const split = labelsOf(table, "split");
    const known = rowsWhere(split, (name) => name !== "later");
    const scale = (name: string) => {
      const { values } = columnOf(table, name);
      return library.standardise(values, { over: pick(values, known), ddof: 0 });
    };
    const [year, ppm] = await Promise.all([scale("year"), scale("co2")]);
    return arrange(year.values, ppm.values, split, year, ppm);
  },
  async fromCourse(_, table) {
    const [x, y] = [columnOf(table, "x1").values, columnOf(table, "y1").values];
    if (y.every((value) => value > 0)) refuse("Its column y1 is not standardised.");
    return arrange(x, y, labelsOf(table, "split"), COURSE_YEARS, COURSE_PPM);
  },
});

const MONTH_NAMES = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });

/** "October 2012". */
export function monthName({ year }: Co2, row: number): string {
  const time = year[row] as number;
  return MONTH_NAMES.format(Date.UTC(Math.floor(time), Math.floor(12 * (time % 1))));
}
