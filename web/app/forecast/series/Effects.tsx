import type { Forecast, ForecastEffect } from "credence";
import { useMemo } from "preact/hooks";
import { type ChartSpec, Figure } from "../../charts/index.ts";
import { DataTable, format, Section } from "../../kit/index.ts";
import { type Axes, bandName } from "../charts.ts";
import type { Outlook } from "./analysis.ts";
import { atStep, timeName } from "./words.ts";

const COLOURS = ["blue", "orange", "green", "purple"] as const;

export function EffectSection({ forecast: { effects, settings } }: { forecast: Forecast }) {
  if (effects.length === 0) return null;
  const shown = (effect: ForecastEffect, key: "mean" | "lower" | "upper") =>
    format.estimate(effect[key], effect.sd / 3);
  return (
    <Section title="What moves the series?">
      <DataTable
        caption={`Effects on ${settings.value}`}
        rows={effects}
        columns={[
          { header: "Predictor or event", text: true, cell: ({ name }) => name },
          { header: "Effect", cell: (effect) => shown(effect, "mean") },
          {
            header: `${format.significant(100 * settings.level, 4)}% interval`,
            cell: (effect) => `${shown(effect, "lower")} to ${shown(effect, "upper")}`,
          },
          {
            header: "Chance that it adds",
            cell: ({ probabilityPositive: chance }) =>
              chance > 0.99 ? "over 99%" : chance < 0.01 ? "under 1%" : format.percent(chance),
          },
        ]}
      />
      <p class="aside">
        An effect is what one more unit, or the event, adds to one reading at the series’ latest level. Its interval
        allows for the trend, the season and readings that depend on those before them. It need not be cause and effect.
      </p>
    </Section>
  );
}

type Scenarios = NonNullable<Outlook["planned"]>["scenarios"];

function scenarioChart(scenarios: Scenarios, axes: Axes): ChartSpec {
  const series = scenarios.map(({ forecast: { time: x, mean: y } }, at) => {
    return {
      kind: x.length > 1 ? "line" : "points",
      label: `Scenario ${at + 1}`,
      colour: COLOURS[at] ?? "ink",
      dashed: at > 0,
      x,
      y,
    } as const;
  });
  return { ...axes, series, height: 260 };
}

export function ScenarioSection({ scenarios, axes }: { scenarios: Scenarios; axes: Axes }) {
  const spec = useMemo(() => scenarioChart(scenarios, axes), [scenarios, axes]);
  const forecasts = scenarios.map(({ forecast }) => forecast);
  const first = forecasts[0] as Forecast;
  const last = first.time.length - 1;
  const average = ({ mean }: Forecast) => mean.reduce((sum, value) => sum + value) / mean.length;
  const shown = (value: number) => format.estimate(value, (first.sd[0] as number) / 10, 15);
  return (
    <Section title="How do the scenarios compare?">
      <Figure title={`Expected ${first.settings.value} under each scenario`} spec={spec} />
      <DataTable
        caption="The scenarios"
        rows={forecasts}
        stacks
        columns={[
          { header: "Scenario", text: true, cell: (_, at) => `Scenario ${at + 1}` },
          { header: "Average step", cell: (forecast) => shown(average(forecast)) },
          {
            header: "Against scenario 1",
            cell: (forecast, at) => (at > 0 ? shown(average(forecast) - average(first)) : ""),
          },
          { header: timeName(first, first.time[last] as number), cell: (forecast) => atStep(forecast, last).mean },
          { header: bandName(first.settings.level), cell: (forecast) => atStep(forecast, last).band },
        ]}
      />
    </Section>
  );
}
