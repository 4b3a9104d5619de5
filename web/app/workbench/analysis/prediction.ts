import type { Column, Note, Prediction, ReadSettings, Score, Table } from "credence";
import { download, fileStem, format, type Library } from "../../kit/index.ts";
import type { Project, Scenario, Source } from "../project/project.ts";
import { own } from "../project/records.ts";
import { type Dataset, effectColumns, type Field, type Fitted, predictorsOf, readSource } from "./results.ts";

export interface Predicted {
  fitted: Fitted;
  inputs: Table;
  /** Where each input lies in the data, counting from 0, if the inputs are some of its rows. */
  rows?: Float64Array;
  level: number;
  prediction: Prediction;
}

/** A predictor as a scenario sets it: by choosing one of `levels`, or else by typing. */
export interface Input {
  field: Field;
  levels?: string[] | undefined;
  typical: string;
}

export function inputsOf({ dataset, outline, fit }: Fitted): Input[] {
  return predictorsOf(outline).map((name) => {
    const field = dataset.fields.get(name) as Field;
    const levels = fit.predictors.find((predictor) => predictor.name === name)?.levels;
    const typical = typicalText(field);
    return { field, levels, typical: !levels || levels.includes(typical) ? typical : (levels[0] as string) };
  });
}

function typicalText({ type, summary }: Field): string {
  if (type === "category") return summary.levels[0]?.level ?? "";
  return type === "date"
    ? format.date(summary.median).replace(" ", "T")
    : String(Number(summary.median.toPrecision(6)));
}

export const scenarioText = (scenario: Scenario, { field, typical }: Input): string =>
  own(scenario, field.name) ?? typical;

export function scenarioTable(fitted: Fitted, scenarios: Scenario[]): Table {
  const columns = inputsOf(fitted).map((input): Column => {
    const { name, type } = input.field;
    const texts = scenarios.map((scenario) => scenarioText(scenario, input));
    const levels = [...new Set(texts.filter(Boolean))];
    const read = {
      number: Number,
      date: (text: string) => Date.parse(text.includes("T") ? `${text}Z` : text),
      category: (text: string) => levels.indexOf(text),
    }[type];
    const values = Float64Array.from(texts, (text) => (text ? read(text) : Number.NaN));
    return { name, type, values, ...(type === "category" && { levels }) };
  });
  return { rowCount: scenarios.length, columns, notes: [] };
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
  return readSource(library, {
    ...source,
    reading: { ...readingLike(project.data.reading, fitted), ...source.reading },
  });
}

export interface Output extends Column {
  header: string;
  /** For rounding. */
  error: Float64Array;
}

const INVERSES: Record<string, (value: number) => number> = { log: Math.exp, sqrt: (value) => Math.max(0, value) ** 2 };

/** The columns to show and export. The first is the prediction itself; the last two bound the interval to quote. */
export function outputsOf({ fitted: { fit, dataset }, prediction, level }: Predicted): Output[] {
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
  const [, transform = "", argument] = /^(log|sqrt)\((.*)\)$/s.exec(fit.response.name) ?? [];
  const undo =
    fit.family === "gaussian" &&
    argument === dataset.fields.get(fit.response.columns[0] as string)?.typed &&
    INVERSES[transform];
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

export async function predictRows(library: Library, fitted: Fitted, inputs: Table, level: number): Promise<Predicted> {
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
export function extrapolations({ fitted, inputs }: Predicted): Note[] {
  if (inputs === fitted.table) return [];
  const effects = effectColumns(fitted);
  const beyond = inputs.columns.filter(({ name, type, values }) => {
    if (type === "category" || !effects.includes(name)) return false;
    const { min, max } = (fitted.dataset.fields.get(name) as Field).summary;
    return values.some((value) => value < min || value > max);
  });
  const names = format.list(beyond.map(({ name }) => name));
  const message = `Some values of ${names} lie outside the range of the data. There, the prediction rests on the model's shape alone.`;
  return beyond.length > 0 ? [{ code: "extrapolation", message }] : [];
}
