import type { Table } from "credence";
import { columnOf, labelsOf, pick, rowsWhere, tableOf } from "../shared/columns.ts";
import { defineSource, refuse } from "../shared/source.ts";

export const MEASUREMENTS = ["sepal_length", "sepal_width", "petal_length", "petal_width"] as const;
export const SPECIES = ["setosa", "versicolor", "virginica"] as const;

/** Each table has the standardised measurements and `versicolor`, which is 1 or 0. */
export interface Iris {
  all: Table;
  train: Table;
  test: Table;
  species: string[];
  testSpecies: string[];
}

function arrange(measured: Float64Array[], species: string[], split: string[]): Iris {
  const versicolor = species.map((name) => Number(name === "versicolor"));
  const part = (rows: number[]) => {
    const columns = MEASUREMENTS.map((name, place) => [name, pick(measured[place] as Float64Array, rows)]);
    return tableOf({ ...Object.fromEntries(columns), versicolor: pick(versicolor, rows) });
  };
  const trainRows = rowsWhere(split, (name) => name !== "test");
  const testRows = rowsWhere(split, (name) => name === "test");
  if (new Set(pick(versicolor, trainRows)).size < 2) refuse("Its training rows do not hold both classes.");
  const all = part([...split.keys()]);
  return { all, train: part(trainRows), test: part(testRows), species, testSpecies: pick(species, testRows) };
}

export const irisSource = defineSource<Iris>({
  name: "iris",
  courseColumns: ["x1", "x2", "x3", "x4", "y1", "y2", "y3"],
  async fromBundled(library, table) {
    const scaled = MEASUREMENTS.map((name) => library.standardise(columnOf(table, name).values, { ddof: 0 }));
    const measured = (await Promise.all(scaled)).map(({ values }) => values);
    return arrange(measured, labelsOf(table, "species"), labelsOf(table, "split"));
  },
  async fromCourse(_, table) {
    const marks = SPECIES.map((_, place) => columnOf(table, `y${place + 1}`).values);
    const species = Array.from({ length: table.rowCount }, (_, row) => {
      const marked = marks.map((column) => column[row]);
      if (String([...marked].sort()) !== "0,0,1") refuse(`Row ${row + 1} does not mark exactly one species.`);
      return SPECIES[marked.indexOf(1)] as string;
    });
    const measured = MEASUREMENTS.map((_, place) => columnOf(table, `x${place + 1}`).values);
    return arrange(measured, species, labelsOf(table, "split"));
  },
});
