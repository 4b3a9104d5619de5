import type { Loo } from "credence";
import { useMemo } from "preact/hooks";
import { type ChartSpec, DataTable, Figure, format, Notes } from "../../kit/index.ts";
import { type Field, type Fitted, predictorsOf } from "../analysis/results.ts";
import { cellText, rowNumbers } from "./words.ts";

/** The Pareto k above which leaving a row out moves the fit by more than reweighting can follow. */
const HIGH_K = 0.7;
const LISTED = 5;
const CHARTED = 2000;

/** The places of the largest values, largest first. */
function largest(values: Float64Array, count: number): number[] {
  const cutoff = values.toSorted().at(-count) ?? Number.NEGATIVE_INFINITY;
  const [above, tied]: [number[], number[]] = [[], []];
  values.forEach(
    (value, at) => void (value > cutoff ? above.push(at) : value === cutoff && tied.length < count && tied.push(at)),
  );
  return [...above, ...tied].sort((a, b) => (values[b] as number) - (values[a] as number)).slice(0, count);
}

export function Influence({ fitted: { dataset, outline, fit }, loo }: { fitted: Fitted; loo: Loo }) {
  const top = useMemo(() => largest(loo.paretoK, CHARTED), [loo]);
  const k = (at: number) => loo.paretoK[at] as number;
  const row = (at: number) => loo.rows[at] as number;
  const high = top.filter((at) => k(at) > HIGH_K).map(row);
  const columns = [...fit.response.columns, ...predictorsOf(outline)]
    .slice(0, 8)
    .map((name) => dataset.fields.get(name) as Field);
  const spec: ChartSpec = {
    x: { title: "Row" },
    y: { title: "Influence", unit: "Pareto k", ...(high.length === 0 && { max: 0.8 }) },
    series: [
      {
        kind: "points",
        label: "A row",
        colour: "blue",
        opacity: 0.6,
        radius: 2,
        x: top.map((at) => row(at) + 1),
        y: top.map(k),
      },
    ],
    guides: [{ axis: "y", value: HIGH_K, label: "Influential" }],
    height: 240,
  };
  return (
    <>
      <p>
        {high.length === 0
          ? "No single row has a strong hold on the fit."
          : `The fit leans heavily on ${rowNumbers(high)}. Check ${high.length === 1 ? "it" : "them"} for mistakes.`}{" "}
        Predicting each row from all the others gives a log score (elpd) of{" "}
        {format.plusMinus(loo.elpd, loo.se).replaceAll(" ", "\u00a0")}.
      </p>
      <Notes notes={loo.notes} />
      <Figure title="How much the fit depends on each row" spec={spec}>
        {top.length < loo.rows.length &&
          `The ${format.count(CHARTED)} most influential of ${format.plural(loo.rows.length, "row")}.`}
      </Figure>
      <DataTable
        caption="The most influential rows"
        rows={top.slice(0, Math.min(20, Math.max(LISTED, high.length)))}
        columns={[
          { header: "Row", text: true, cell: (at) => format.count(row(at) + 1) },
          { header: "Pareto k", cell: (at) => format.fixed(k(at), 2) },
          ...columns.map((column) => ({
            header: column.name,
            text: Boolean(column.levels),
            cell: (at: number) => cellText(column, row(at)),
          })),
        ]}
      />
    </>
  );
}
