import type { Backtest } from "credence";
import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { DataTable, format, Notes, Section } from "../../kit/index.ts";
import { type Axes, apart, bandName, rollingChart } from "../charts.ts";
import type { Trial } from "./analysis.ts";
import { stepsName } from "./words.ts";

/** Scores this close say nothing about which forecast is better. */
const TIE = 0.05;
/** A band that is missed this many times too often is too narrow. */
const TOO_OFTEN = 3;

export function verdict({ model, naive }: Backtest): string {
  const ratio = model.crps / naive.crps;
  if (ratio < 1 - TIE) return `${format.percent(1 - ratio)} less error than the naive forecast`;
  if (!(ratio > 1 + TIE)) return "about as much error as the naive forecast";
  return `${ratio < 10 ? `${format.percent(ratio - 1)} ` : "far "}more error than the naive forecast`;
}

function Outcome({ trial: { forecast, horizon }, backtest, axes }: { trial: Trial; backtest: Backtest; axes: Axes }) {
  const { model, naive, naiveLag, origins } = backtest;
  const { level } = forecast.settings;
  const spec = useMemo(() => rollingChart(backtest, forecast.components, level, axes), [backtest, axes]);
  const drawn = apart(origins).length;
  return (
    <>
      <p>
        The model was fitted afresh at {format.plural(origins.length, "point")} in the past, and each time forecast{" "}
        {stepsName(forecast, horizon)} that it had not seen. Its rival is the naive forecast, which repeats{" "}
        {naiveLag > 1 ? `the last season of ${stepsName(forecast, naiveLag)}` : "the last reading"}. The model had{" "}
        <strong>{verdict(backtest)}</strong>, and its {bandName(level)} held {format.percent(model.coverage)} of the{" "}
        {format.plural(model.count, "reading")}.
        {forecast.settings.predictors &&
          " Each forecast was told the predictors’ true values, so a real one is only as good as your plan for them."}
        {model.coverage < 1 - Math.min(TOO_OFTEN * (1 - level), 1 - level / 2) &&
          " That is too few: this series has had surprises that its past did not hint at, so read the band as too narrow."}
      </p>
      <Notes notes={backtest.notes.filter(({ code }) => code === "fewer-origins")} />
      <Figure title="Forecasts from the past" spec={spec}>
        {drawn < origins.length &&
          `The ${origins.length} forecasts overlap, so the chart shows ${drawn}. The scores count them all.`}
      </Figure>
      <DataTable
        caption="Backtest scores"
        rows={[
          { name: "This model", ...model },
          { name: naiveLag > 1 ? "Seasonal naive" : "Naive", ...naive },
        ]}
        columns={[
          { header: "Forecast", text: true, cell: ({ name }) => name },
          { header: "CRPS", cell: ({ crps }) => format.significant(crps) },
          { header: "RMSE", cell: ({ rmse }) => format.significant(rmse) },
          { header: "In the band", cell: ({ coverage }) => format.percent(coverage) },
        ]}
      />
      <p class="aside">
        CRPS is an average error, in the series’ own units, that also penalises a band that is too wide or too narrow.
        Lower is better.
      </p>
    </>
  );
}

export function TrialSection({ trial, axes }: { trial: Trial; axes: Axes }) {
  return (
    <Section title="Would it have worked?">
      {trial.backtest ? (
        <Outcome trial={trial} backtest={trial.backtest} axes={axes} />
      ) : (
        <p>{trial.obstacle?.message}</p>
      )}
    </Section>
  );
}
