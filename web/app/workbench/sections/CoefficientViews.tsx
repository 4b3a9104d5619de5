import { type ChartSpec, Figure } from "../../charts/index.ts";
import { DataTable, format, type TableColumn } from "../../kit/index.ts";
import type { Fitted } from "../analysis/results.ts";
import {
  type Coefficient,
  clearestFirst,
  coefficientsOf,
  digitsFor,
  isClear,
  perStep,
  ratioTexts,
  stepText,
} from "./coefficients.ts";
import { intervalChart } from "./interval-chart.ts";
import { FAMILIES, plain, range } from "./words.ts";

const MOST_CHARTED = 25;

const stepLabel = ({ label, meaning }: Coefficient) =>
  meaning && meaning.level === undefined ? `${meaning.column} +${stepText(meaning)}` : label;

/** The one coefficient, if any, so uncertain that the rest would look like zero beside it. A clear one always stays. */
function dwarfing(slopes: Coefficient[]): Coefficient | undefined {
  const reach = ({ lower, upper, meaning }: Coefficient) => Math.max(-lower, upper) * (meaning?.step ?? 1);
  const [first, second] = slopes.toSorted((a, b) => reach(b) - reach(a)) as [Coefficient, Coefficient];
  return slopes.length > 4 && !isClear(first) && reach(first) > 8 * reach(second) ? first : undefined;
}

export function CoefficientFigure({ fitted }: { fitted: Fitted }) {
  const coefficients = coefficientsOf(fitted);
  const slopes = coefficients.filter(({ isSlope, shapesCurve }) => isSlope && !shapesCurve);
  if (slopes.length === 0) return null;
  const clearest = new Set(clearestFirst(slopes).slice(0, MOST_CHARTED));
  const giant = dwarfing([...clearest]);
  const { ratio } = FAMILIES[fitted.fit.family];
  const spec: ChartSpec = intervalChart({
    rows: slopes
      .filter((slope) => clearest.has(slope) && slope !== giant)
      .map((slope) => ({ name: stepLabel(slope), ...perStep(slope) })),
    label: "Median and 95% interval",
    rowTitle: "Predictor",
    axis: ratio ? { title: ratio, scale: "log" } : { title: `Change in ${plain(fitted.fit.response.name)}` },
    guide: ratio ? 1 : 0,
  });
  return (
    <Figure title="What goes with a change in each predictor" spec={spec}>
      {slopes.some(({ meaning }) => meaning && meaning.level === undefined) &&
        "A predictor with a step beside its name is raised by about one standard deviation, so that different units can be compared. "}
      An interval that crosses the line at {ratio ? 1 : 0} leaves the direction in doubt.
      {slopes.length > MOST_CHARTED &&
        ` These are the ${MOST_CHARTED} clearest of ${format.count(slopes.length)}; the table has them all.`}
      {coefficients.some(({ shapesCurve }) => shapesCurve) &&
        " A curved term is left out: see the figure of its effect."}
      {giant && ` “${giant.label}” is too uncertain to fit on this scale: see the table.`}
    </Figure>
  );
}

export function CoefficientTable({ fitted }: { fitted: Fitted }) {
  const { ratio: ratioName, scale } = FAMILIES[fitted.fit.family];
  const rounded = (row: Coefficient, value: number) => format.estimate(value, digitsFor(row));
  const ratios: TableColumn<Coefficient>[] = [
    { header: ratioName, cell: ({ ratio, sd }) => ratio && ratioTexts(ratio, sd).value },
    { header: "Its 95% interval", cell: ({ ratio, sd }) => ratio && ratioTexts(ratio, sd).interval },
  ];
  return (
    <DataTable
      caption={`Coefficients, per unit of each predictor${scale && `, as ${scale}`}`}
      rows={coefficientsOf(fitted)}
      columns={[
        { header: "Parameter", text: true, cell: ({ label }) => label },
        { header: "Mean", cell: (row) => rounded(row, row.mean) },
        { header: "SD", cell: (row) => rounded(row, row.sd) },
        { header: "95% interval", cell: (row) => range(rounded(row, row.lower), rounded(row, row.upper)) },
        ...(ratioName ? ratios : []),
      ]}
    />
  );
}
