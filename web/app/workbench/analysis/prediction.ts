import type { Note, Prediction, ReadSettings, Score, Table } from "credence";
import { format, type Library } from "../../kit/index.ts";
import { codedColumns, mergeCorrections } from "../data/corrections.ts";
import type { Project, Source } from "../project/project.ts";
import { type Dataset, effectColumns, type Field, type Fitted, predictorsOf, readSource } from "./results.ts";
import { scenarioTable } from "./scenarios.ts";

export interface Predicted {
  fitted: Fitted;
  inputs: Table;
  /** Where each input lies in the data, counting from 0, if the inputs are some of its rows. */
  rows?: Float64Array;
  level: number;
  prediction: Prediction;
}

export function blankResponseRows({ dataset, fit }: Fitted): Float64Array {
  const columns = fit.response.columns.map((name) => (dataset.fields.get(name) as Field).values);
  const rows: number[] = [];
  for (let row = 0; row < dataset.table.rowCount; row++) {
    if (columns.some((values) => Number.isNaN(values[row]))) rows.push(row);
  }
  return Float64Array.from(rows);
}

/** A second file has the first one's missing codes, date order and types, or a code such as −99 would be predicted from. */
function readingLike(first: ReadSettings, { dataset, outline }: Fitted): ReadSettings {
  const types = Object.fromEntries(
    predictorsOf(outline).map((name) => [name, (dataset.fields.get(name) as Field).type]),
  );
  const { missing, dateOrder } = first;
  return { types, ...(missing && { missing }), ...(dateOrder && { dateOrder }) };
}

export function readSecondFile(library: Library, project: Project, fitted: Fitted, source: Source): Promise<Dataset> {
  const inherited = readingLike(project.data.reading, fitted);
  const columns = new Set([...fitted.dataset.fields.keys(), ...codedColumns(source.reading)]);
  return readSource(library, { ...source, reading: mergeCorrections(inherited, source.reading, [...columns]) });
}

async function predictRows(library: Library, fitted: Fitted, inputs: Table, level: number): Promise<Predicted> {
  return { fitted, inputs, level, prediction: await library.predict(fitted.fit, inputs, { level }) };
}

/** With no scenario, the typical case. */
export function predictScenarios(library: Library, fitted: Fitted, { scenarios, level }: Project): Promise<Predicted> {
  return predictRows(library, fitted, scenarioTable(fitted, scenarios.length > 0 ? scenarios : [{}]), level);
}

export interface Scored {
  predicted: Predicted;
  /** Only for a new table that holds the true answers. */
  score: Score | undefined;
}

export async function predictTable(
  library: Library,
  fitted: Fitted,
  table: Table,
  level: number,
  rows?: Float64Array,
): Promise<Scored> {
  const inputs = rows ? await library.selectRows(table, rows) : table;
  const predicted = { ...(await predictRows(library, fitted, inputs, level)), rows };
  const isNew =
    table !== fitted.table &&
    fitted.fit.response.columns.every((name) => table.columns.some((column) => column.name === name));
  // A response column that is blank, or holds placeholders, is no reason to withhold the predictions.
  const score = isNew ? await library.score(fitted.fit, table, { level }).catch(() => undefined) : undefined;
  return { predicted, score };
}

/** Warns of values outside the range that the data covered. */
export function extrapolations({ fitted, inputs, prediction }: Predicted): Note[] {
  if (inputs === fitted.table) return [];
  const effects = effectColumns(fitted);
  const beyond = inputs.columns.filter(({ name, type, values }) => {
    if (type === "category" || !effects.includes(name)) return false;
    const { min, max } = (fitted.dataset.fields.get(name) as Field).summary;
    return values.some((value, row) => (value < min || value > max) && !Number.isNaN(prediction.mean[row]));
  });
  const names = format.list(beyond.map(({ name }) => name));
  const message = `Some values of ${names} lie outside the range of the data. There, the prediction rests on the model's shape alone.`;
  return beyond.length > 0 ? [{ code: "extrapolation", message }] : [];
}
