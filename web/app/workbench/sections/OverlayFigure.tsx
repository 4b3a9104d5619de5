import type { ModelDescription, Overlay } from "credence";
import { type ChartSpec, Figure, type Series } from "../../charts/index.ts";
import { responseName, survivalTitle } from "./words.ts";

export const CHECK_HEIGHT = 290;

/** The names of the overlay's bins, where they are levels. The event comes second. */
function classesOf({ response: { levels, event }, likelihood }: ModelDescription, overlay: Overlay) {
  if (likelihood.support !== "binary" || !levels) return overlay.levels;
  return [...levels.filter((level) => level !== event), event as string];
}

interface Props {
  model: ModelDescription;
  overlay: Overlay;
  /** Where the simulations come from: "the model" or "the priors". */
  source: string;
}

export function OverlayFigure({ model, overlay, source }: Props) {
  const { observed, simulated, isSurvival } = overlay;
  const label = `Simulated from ${source}`;
  const classes = classesOf(model, overlay);
  const x = classes?.map((_, place) => place) ?? overlay.x;
  const series: Series[] = classes
    ? [
        { kind: "bars", label: "The data", colour: "grey", opacity: 0.5, x, y: observed },
        {
          kind: "points",
          label,
          colour: "blue",
          opacity: 0.5,
          x: simulated.flatMap((_, at) => Array.from(x, (centre) => centre + 0.5 * (at / simulated.length - 0.5))),
          y: simulated.flatMap((shares) => [...shares]),
        },
      ]
    : [
        { kind: "lines", label, colour: "sky", x, ys: simulated },
        { kind: "line", label: isSurvival ? "The data (Kaplan–Meier)" : "The data", colour: "ink", x, y: observed },
      ];
  const spec: ChartSpec = {
    x: {
      title: model.likelihood.support === "successes" ? "Share of successes" : responseName(model),
      ...(classes && { categories: classes }),
    },
    y: isSurvival ? { title: survivalTitle(model), min: 0, max: 1 } : { title: "Share of rows", min: 0 },
    series,
    height: CHECK_HEIGHT,
  };
  return (
    <Figure title={`The data beside data simulated from ${source}`} spec={spec}>
      {source === "the priors"
        ? "Each simulation is a data set that the model thought possible before it was fitted. They should range widely, and take in anything you would have believed."
        : "If the model suits the data, they look like one more simulation."}
    </Figure>
  );
}
