import type { Effect, Fit } from "credence";
import { useMemo } from "preact/hooks";
import { type ChartSpec, Figure, type Series } from "../../charts/index.ts";
import type { Field, Fitted } from "../analysis/results.ts";
import { isProbability, outcomeOf, some, valueText } from "./words.ts";

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Spreads a category's points sideways, the same way every time, so that they do not hide one another. */
const spread = (x: Float64Array) => x.map((value, at) => value + 0.5 * (((at * GOLDEN) % 1) - 0.5));

function specOf(fit: Fit, { column, type, levels, x, mean, lower, upper, points }: Effect): ChartSpec {
  const data: Series = {
    kind: "points",
    label: "Data",
    colour: "grey",
    opacity: points.x.length > 400 ? 0.2 : 0.45,
    radius: 1.8,
    x: levels ? spread(points.x) : points.x,
    y: points.y,
  };
  const label = "Expected, with 95% interval";
  const model: Series[] = levels
    ? [{ kind: "intervals", label, colour: "blue", x, y: mean, lower, upper }]
    : [
        { kind: "band", label, colour: "blue", x, lower, upper },
        { kind: "line", label, colour: "blue", x, y: mean },
      ];
  return {
    x: { title: column, ...(levels ? { categories: levels } : type === "date" && { scale: "date" }) },
    y: { title: outcomeOf(fit), ...(isProbability(fit) && { min: 0, max: 1 }) },
    series: [data, ...model],
    height: 270,
  };
}

export function EffectFigure({ fitted: { fit, dataset }, effect }: { fitted: Fitted; effect: Effect }) {
  const spec = useMemo(() => specOf(fit, effect), [fit, effect]);
  const held = effect.heldAt.map(({ column, value }) => {
    const { type } = dataset.fields.get(column) as Field;
    return `${column} at ${typeof value === "string" ? value : valueText({ type }, value, 4)}`;
  });
  return (
    <Figure title={`Effect of ${effect.column}`} spec={spec}>
      {held.length > 0 && `Holding ${some(held, 3)}. `}
      {fit.offsets.length > 0 && !isProbability(fit) && "Each row is drawn as it would be at that exposure or offset. "}
      {effect.notes.map(({ message }) => message).join(" ")}
    </Figure>
  );
}
