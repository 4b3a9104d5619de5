import type { KaplanMeier, ModelDescription, Survival } from "credence";
import { useMemo } from "preact/hooks";
import { type ChartSpec, Figure, type Series } from "../../charts/index.ts";
import { format, Notes } from "../../kit/index.ts";
import { lookOf } from "./level-marks.ts";
import { responseName, survivalTitle } from "./words.ts";

/** The corners of the estimate's staircase. */
function staircase({ times, survival }: KaplanMeier): { x: number[]; y: number[] } {
  return {
    x: [0, ...Array.from(times).flatMap((time) => [time, time])],
    y: [1, ...Array.from(survival).flatMap((share, at) => [survival[at - 1] ?? 1, share])],
  };
}

function specOf(model: ModelDescription, { times: x, curves }: Survival): ChartSpec {
  const series = curves.flatMap(({ label: group, mean, lower, upper, kaplanMeier }, place): Series[] => {
    const { colour } = lookOf(place);
    const named = (what: string) => (group ? `${group}: ${what}` : what);
    const label = named("fitted");
    return [
      { kind: "band", label, colour, opacity: 0.16, x, lower, upper },
      { kind: "line", label: named("Kaplan–Meier"), colour, width: 1.2, dashed: true, ...staircase(kaplanMeier) },
      { kind: "line", label, colour, x, y: mean },
    ];
  });
  return { x: { title: responseName(model), min: 0 }, y: { title: survivalTitle(model), min: 0, max: 1 }, series };
}

export function SurvivalFigure({ model, survival }: { model: ModelDescription; survival: Survival }) {
  const spec = useMemo(() => specOf(model, survival), [model, survival]);
  const { column, curves, notes } = survival;
  const sizes = curves.map(({ label, rows }) => `${format.count(rows)} (${label})`);
  return (
    <>
      <Notes notes={notes} />
      <Figure title={column === undefined ? "Survival of all rows" : `Survival by ${column}`} spec={spec}>
        A smooth curve is the model’s, with its 95% interval. The dashed steps are the Kaplan–Meier estimate, which uses
        no model, so the two should stay close.
        {column !== undefined &&
          ` The groups’ sizes are ${format.list(sizes)}. Each curve is an average over its group’s own rows, so the groups may differ in other predictors too.`}
      </Figure>
    </>
  );
}
