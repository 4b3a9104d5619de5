import type { Column } from "credence";
import { Figure } from "../../charts/index.ts";
import { DataTable, format, Notes, type TableColumn } from "../../kit/index.ts";
import type { Predicted } from "../analysis/prediction.ts";
import { inputColumns } from "../analysis/results.ts";
import type { Scenario } from "../project/project.ts";
import type { Output } from "../routines/outputs.ts";
import { intervalChart } from "./interval-chart.ts";
import { cellText, chance, eventOf, isProbability, outcomeOf, plain, range } from "./words.ts";

const MOST_INPUTS_SHOWN = 6;
const MOST_SCENARIOS_ACROSS = 5;

function outputText({ fitted }: Predicted, { values, error }: Output, row: number): string {
  const value = values[row] as number;
  if (Number.isNaN(value)) return "";
  return isProbability(fitted.fit) ? chance(value, error?.[row]) : format.estimate(value, error?.[row] ?? 1);
}

/** The response in the units of the outputs, which undo a log or a square root. */
const subjectOf = ({ fitted: { fit }, outputs: [first] }: Predicted) =>
  first?.name === "median" ? (fit.response.columns[0] as string) : outcomeOf(fit);

/** One row's prediction in a sentence that begins with `lead`. */
function predictionSentence(predicted: Predicted, lead: string, row: number): string {
  const reason = cellText(predicted.reasons, row);
  if (reason) return `${lead} there is no prediction: ${plain(reason)}.`;
  const { outputs } = predicted;
  const [value, lower = "", upper = ""] = [outputs[0], ...outputs.slice(-2)].map((output) =>
    outputText(predicted, output as Output, row),
  );
  const { fit } = predicted.fitted;
  const level = format.percent(predicted.level);
  return isProbability(fit)
    ? `${lead} the probability ${eventOf(fit)} comes to ${value} (${level} interval ${range(lower, upper)}).`
    : `${lead} expect ${subjectOf(predicted)} of about ${value}; ${level} of such cases should lie between ${lower} and ${upper}.`;
}

export function scenarioSentence(predicted: Predicted, scenarios: Scenario[]): string {
  const single = Object.keys(scenarios[0] ?? {}).length > 0 ? "In this scenario," : "For a typical case,";
  return predictionSentence(predicted, scenarios.length > 1 ? "In scenario 1," : single, 0);
}

export function ScenarioFigure({ predicted }: { predicted: Predicted }) {
  const { outputs } = predicted;
  const [centre, lower, upper] = [outputs[0], ...outputs.slice(-2)] as [Output, Output, Output];
  const spec = intervalChart({
    rows: Array.from(centre.values, (value, row) => ({
      name: String(row + 1),
      value,
      lower: lower.values[row] as number,
      upper: upper.values[row] as number,
    })),
    label: `${centre.header}, with ${upper.header}`,
    rowTitle: "Scenario",
    axis: { title: subjectOf(predicted), ...(isProbability(predicted.fitted.fit) && { min: 0, max: 1 }) },
  });
  return <Figure title="The scenarios side by side" spec={spec} />;
}

export function PredictionTable({
  predicted,
  rowTitle,
  most = Infinity,
  mostInputs = MOST_INPUTS_SHOWN,
}: {
  predicted: Predicted;
  rowTitle: string;
  most?: number;
  mostInputs?: number;
}) {
  const { fitted, inputs, rows, results, outputs, reasons } = predicted;
  const used = new Set([...inputColumns(fitted), ...fitted.fit.response.columns]);
  const usedInputs = inputs.columns.filter(({ name }) => used.has(name));
  const cut =
    mostInputs > 0 && usedInputs.length > mostInputs ? `, with ${mostInputs} of the ${usedInputs.length} inputs` : "";
  const column = (header: string, cell: (row: number) => string, text = false): TableColumn<unknown> => ({
    header,
    text,
    cell: (_, row) => cell(row),
  });
  const [centre, ...ends] = outputs as [Output, ...Output[]];
  const intervals = ends.flatMap((lower, at) => {
    const cell = (row: number) =>
      range(outputText(predicted, lower, row), outputText(predicted, ends[at + 1] as Output, row));
    return at % 2 ? [] : column(lower.header, (row) => (cellText(reasons, row) ? "" : cell(row)));
  });
  return (
    <>
      <Notes notes={results.notes} />
      <DataTable
        caption={`Predictions of ${isProbability(fitted.fit) ? `the probability ${eventOf(fitted.fit)}` : subjectOf(predicted)}${cut}`}
        rows={{ length: Math.min(most, inputs.rowCount) }}
        pageSize={20}
        columns={[
          column(rowTitle, (row) => format.count((rows?.[row] ?? row) + 1), true),
          column(centre.header, (row) => outputText(predicted, centre, row)),
          ...intervals,
          ...(results.emptyRows ? [column(reasons.header, (row) => cellText(reasons, row), true)] : []),
          ...usedInputs
            .slice(0, mostInputs)
            .map((input) => column(input.name, (row) => cellText(input, row), Boolean(input.levels))),
        ]}
      />
    </>
  );
}

/** The scenarios' predictions and every one of their values, in tables narrow enough for a sheet of paper. */
export function ScenarioTables({ predicted }: { predicted: Predicted }) {
  const { columns, rowCount } = predicted.inputs;
  if (columns.length <= MOST_INPUTS_SHOWN) return <PredictionTable predicted={predicted} rowTitle="Scenario" />;
  const all = Array.from({ length: rowCount }, (_, row) => row);
  const groups = all.flatMap((row) =>
    row % MOST_SCENARIOS_ACROSS ? [] : [all.slice(row, row + MOST_SCENARIOS_ACROSS)],
  );
  return (
    <>
      <PredictionTable predicted={predicted} rowTitle="Scenario" mostInputs={0} />
      {groups.map((rows) => (
        <DataTable
          key={rows[0]}
          caption="The values predicted for"
          rows={columns}
          columns={[
            { header: "Predictor", text: true, cell: ({ name }) => name },
            ...rows.map((row) => ({ header: `Scenario ${row + 1}`, cell: (input: Column) => cellText(input, row) })),
          ]}
        />
      ))}
    </>
  );
}
