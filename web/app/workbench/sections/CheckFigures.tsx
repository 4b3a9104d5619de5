import type { Bins, Checks, Fit, LevelShares, Overlay, Score, SurvivalCheck } from "credence";
import { type ChartSpec, Figure, type Series } from "../../charts/index.ts";
import { Facts, format, Notes } from "../../kit/index.ts";
import { CHECK_HEIGHT, OverlayFigure } from "./OverlayFigure.tsx";
import { hasShares, isProbability, outcomeOf, responseName, survivalTitle } from "./words.ts";

const SIMULATED = "95% of simulated data sets";

function SharesFigure({ fit, shares: { levels, observed, mean, lower, upper } }: { fit: Fit; shares: LevelShares }) {
  const x = levels.map((_, place) => place);
  const spec: ChartSpec = {
    x: { title: responseName(fit), categories: levels },
    y: { title: "Share of rows", min: 0 },
    series: [
      { kind: "bars", label: "The data", colour: "grey", opacity: 0.5, x, y: observed },
      { kind: "intervals", label: SIMULATED, colour: "blue", x, y: mean, lower, upper },
    ],
    height: CHECK_HEIGHT,
  };
  return (
    <Figure title="The share of each level, in the data and in the model" spec={spec}>
      Each bar should end within its interval.
    </Figure>
  );
}

function CensoredFigure({
  fit,
  survival: { times: x, observed, lower, upper },
}: {
  fit: Fit;
  survival: SurvivalCheck;
}) {
  const spec: ChartSpec = {
    x: { title: responseName(fit) },
    y: { title: survivalTitle(fit), min: 0, max: 1 },
    series: [
      { kind: "band", label: SIMULATED, colour: "blue", x, lower, upper },
      { kind: "line", label: "The data", colour: "ink", x, y: observed },
    ],
    height: CHECK_HEIGHT,
  };
  return (
    <Figure title="The Kaplan–Meier estimate, in the data and in the model" spec={spec}>
      The simulated data are censored as yours were. If the model suits the data, the line stays mostly within the band.
    </Figure>
  );
}

/** The data as a whole beside the model's, in the way that suits the response. */
function WholeFigure({ fit, checks: { shares, survival, overlay } }: { fit: Fit; checks: Checks }) {
  if (shares) return <SharesFigure fit={fit} shares={shares} />;
  if (survival) return <CensoredFigure fit={fit} survival={survival} />;
  return <OverlayFigure model={fit} overlay={overlay} source="the model" />;
}

const binSeries = ({ fitted: x, value, lower, upper }: Bins, label: string): Series[] => [
  { kind: "band", label: "Where 95% should fall", colour: "blue", x, lower, upper },
  { kind: "points", label, colour: "ink", x, y: value },
];

/** What rows are grouped by, and what is averaged in each group. */
function axisTitles(fit: Fit): { predicted: string; observed: string } {
  const { support } = fit.likelihood;
  if (isProbability(fit) || support === "unordered")
    return { predicted: "Predicted probability", observed: "Observed share" };
  const name = support === "ordered" ? `score of ${responseName(fit)}` : responseName(fit);
  return { predicted: `Predicted ${name}`, observed: `Average ${name}` };
}

function aboutBins({ likelihood: { support }, response: { levels = [], scores = [] } }: Fit): string {
  if (support === "unordered") return " The probabilities of all the levels are taken together.";
  if (support === "ordered" && levels[0] !== String(scores[0]))
    return ` The scores run from ${scores[0]} for ${levels[0]} to ${scores.at(-1)} for ${levels.at(-1)}.`;
  return "";
}

function ResidualFigure({ fit, checks: { residuals, binnedResiduals } }: { fit: Fit; checks: Checks }) {
  const isBinned = fit.likelihood.support === "binary" || hasShares(fit);
  const spec: ChartSpec = {
    x: { title: axisTitles(fit).predicted },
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
    height: CHECK_HEIGHT,
  };
  return (
    <Figure title={isBinned ? "Binned residuals" : "Residuals"} spec={spec}>
      Observed minus predicted. {isBinned ? "A run of points outside the band" : "A curve or a funnel"} means that the
      model has missed a pattern.{aboutBins(fit)}
      {fit.response.isCensored && " Censored rows are left out, so the rest need not centre on zero."}
    </Figure>
  );
}

function CalibrationFigure({ fit, checks: { calibration } }: { fit: Fit; checks: Checks }) {
  const { fitted } = calibration;
  const spec: ChartSpec = {
    x: { title: axisTitles(fit).predicted },
    y: { title: axisTitles(fit).observed },
    series: [
      { kind: "line", label: "Perfect", colour: "grey", dashed: true, x: fitted, y: fitted },
      ...binSeries(calibration, "A group of similar rows"),
    ],
    height: CHECK_HEIGHT,
  };
  return (
    <Figure title="Calibration" spec={spec}>
      Rows are grouped by what the model predicts for them. Each group’s average should lie near the dashed line.
      {aboutBins(fit)}
      {fit.response.isCensored &&
        " A censored row counts with a value drawn from what the model says it could have been."}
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

function accuracyFacts({ fit, score: { rows, correct, rmse, coverage }, level = 0.95, overlay }: ScoreProps) {
  if (correct !== undefined) {
    const guessing = overlay && {
      label: "Without the model",
      value: format.percent(Math.max(...overlay.observed), 1),
      detail: `always guessing the ${hasShares(fit) ? "commonest" : "commoner"} answer`,
    };
    const detail = `${format.count(correct)} of ${format.plural(rows, "row")}`;
    return [
      { label: "Classified correctly", value: format.percent(correct / rows, 1), detail },
      ...(guessing ? [guessing] : []),
    ];
  }
  // A censored row has no error to measure.
  if (Number.isNaN(rmse)) return [];
  return [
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
  ];
}

export function ScoreFacts(props: ScoreProps) {
  const value = format.fixed(props.score.meanLogDensity, 2);
  return <Facts facts={[...accuracyFacts(props), { label: "Log score per row", value, detail: "higher is better" }]} />;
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
      <WholeFigure fit={fit} checks={checks} />
      <div class="pair">
        <ResidualFigure fit={fit} checks={checks} />
        <CalibrationFigure fit={fit} checks={checks} />
      </div>
    </>
  );
}
