import type { Bins, Checks, Fit, ModelDescription, Overlay, Score } from "credence";
import { type ChartSpec, Figure, type Series } from "../../charts/index.ts";
import { Facts, format, Notes } from "../../kit/index.ts";
import { isProbability, outcomeOf, plain } from "./words.ts";

const HEIGHT = 290;

/** `source` names where the simulations come from: "the model" or "the priors". */
export function OverlayFigure({
  model,
  overlay,
  source,
}: {
  model: ModelDescription;
  overlay: Overlay;
  source: string;
}) {
  const { x, observed, simulated } = overlay;
  const { name, levels, event } = model.response;
  const label = `Simulated from ${source}`;
  const classes = model.family === "bernoulli" &&
    levels && [...levels.filter((level) => level !== event), event as string];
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
        { kind: "line", label: "The data", colour: "ink", x, y: observed },
      ];
  const spec: ChartSpec = {
    x: {
      title: model.family === "binomial" ? "Share of successes" : plain(name),
      ...(classes && { categories: classes }),
    },
    y: { title: "Share of rows", min: 0 },
    series,
    height: HEIGHT,
  };
  return (
    <Figure title={`The data beside data simulated from ${source}`} spec={spec}>
      {source === "the priors"
        ? "Each simulation is a data set that the model thought possible before it was fitted. They should range widely, and take in anything you would have believed."
        : "If the model suits the data, they look like one more simulation."}
    </Figure>
  );
}

const binSeries = ({ fitted: x, value, lower, upper }: Bins, label: string): Series[] => [
  { kind: "band", label: "Where 95% should fall", colour: "blue", x, lower, upper },
  { kind: "points", label, colour: "ink", x, y: value },
];

const fittedAxis = (fit: Fit) => ({
  title: isProbability(fit) ? "Predicted probability" : `Predicted ${outcomeOf(fit)}`,
});

function ResidualFigure({ fit, checks: { residuals, binnedResiduals } }: { fit: Fit; checks: Checks }) {
  const isBinned = fit.family === "bernoulli";
  const spec: ChartSpec = {
    x: fittedAxis(fit),
    y: isBinned ? { title: "Average residual" } : { title: "Residual", unit: "standard deviations" },
    series: isBinned
      ? binSeries(binnedResiduals, "A group of similar rows")
      : [
          {
            kind: "points",
            label: "A row",
            colour: "blue",
            opacity: 0.4,
            radius: 2,
            x: residuals.fitted,
            y: residuals.value,
          },
        ],
    guides: [{ axis: "y", value: 0 }],
    height: HEIGHT,
  };
  return (
    <Figure title={isBinned ? "Binned residuals" : "Residuals"} spec={spec}>
      Observed minus predicted. {isBinned ? "A run of points outside the band" : "A curve or a funnel"} means that the
      model has missed a pattern.
    </Figure>
  );
}

function CalibrationFigure({ fit, checks: { calibration } }: { fit: Fit; checks: Checks }) {
  const { fitted } = calibration;
  const spec: ChartSpec = {
    x: fittedAxis(fit),
    y: { title: isProbability(fit) ? "Observed share" : `Average ${outcomeOf(fit)}` },
    series: [
      { kind: "line", label: "Perfect", colour: "grey", dashed: true, x: fitted, y: fitted },
      ...binSeries(calibration, "A group of similar rows"),
    ],
    height: HEIGHT,
  };
  return (
    <Figure title="Calibration" spec={spec}>
      Rows are grouped by what the model predicts for them. Each group’s average should lie near the dashed line.
    </Figure>
  );
}

interface ScoreProps {
  fit: Fit;
  score: Score;
  level?: number;
  /** The same rows' overlay, which shows how well guessing alone would do. */
  overlay?: Overlay;
}

export function ScoreFacts({ fit, score, level = 0.95, overlay }: ScoreProps) {
  const { rows, correct, rmse, coverage, meanLogDensity } = score;
  const accuracy =
    correct === undefined
      ? [
          {
            label: "Typical error",
            value: format.significant(rmse),
            detail: `root mean square${isProbability(fit) ? "" : `, in ${outcomeOf(fit)}`}`,
          },
          {
            label: `Inside the ${format.percent(level)} interval`,
            value: format.percent(coverage, 1),
            detail: `of ${format.plural(rows, "row")}`,
          },
        ]
      : [
          {
            label: "Classified correctly",
            value: format.percent(correct / rows, 1),
            detail: `${format.count(correct)} of ${format.plural(rows, "row")}`,
          },
          ...(overlay
            ? [
                {
                  label: "Without the model",
                  value: format.percent(Math.max(...overlay.observed), 1),
                  detail: "always guessing the commoner answer",
                },
              ]
            : []),
        ];
  return (
    <Facts
      facts={[
        ...accuracy,
        { label: "Log score per row", value: format.fixed(meanLogDensity, 2), detail: "higher is better" },
      ]}
    />
  );
}

export function CheckResults({ fit, checks }: { fit: Fit; checks: Checks }) {
  return (
    <>
      <Notes notes={checks.notes} />
      <ScoreFacts fit={fit} score={checks.score} overlay={checks.overlay} />
      {checks.score.rows < fit.rows.used && (
        <p class="aside">
          These checks use {format.count(checks.score.rows)} rows, spread over the {format.count(fit.rows.used)} that
          were fitted.
        </p>
      )}
      <OverlayFigure model={fit} overlay={checks.overlay} source="the model" />
      <div class="pair">
        <ResidualFigure fit={fit} checks={checks} />
        <CalibrationFigure fit={fit} checks={checks} />
      </div>
    </>
  );
}
