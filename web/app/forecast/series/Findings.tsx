import type { Forecast } from "credence";
import { useMemo } from "preact/hooks";
import { type ChartSpec, Figure } from "../../charts/index.ts";
import { Answer, Fold, format, Live, Notes, Section } from "../../kit/index.ts";
import { ActionButton } from "../../kit/inputs.tsx";
import { type Axes, bandName, bandSeries, observedFrom } from "../charts.ts";
import { ComponentFigures, isSeasonal, StructureTable } from "../Parts.tsx";
import type { SeriesResults } from "./analysis.ts";
import { saveComponents, saveForecast } from "./exports.ts";
import { TrialSection } from "./Trial.tsx";
import { seasonsName, stepsName, timeName } from "./words.ts";
import "./series.css";

/** Beside a much longer past, the forecast would be a sliver. */
const HORIZONS_SHOWN = 10;
const FEWEST_SHOWN = 100;

const axesOf = ({ timeType, settings }: Forecast): Axes => ({
  x: { title: settings.time, scale: timeType === "date" ? "date" : "linear" },
  y: { title: settings.value },
});

function forecastChart(forecast: Forecast, axes: Axes): ChartSpec {
  const { time, components, settings } = forecast;
  const end = components.time.at(-1) as number;
  const reach = (time.at(-1) as number) - end;
  const start = Math.min(end - HORIZONS_SHOWN * reach, components.time.at(-FEWEST_SHOWN) ?? -Infinity);
  return { ...axes, series: [observedFrom(components, start), ...bandSeries(forecast, settings.level)], zoom: true };
}

export function SeriesAnswer({ forecast }: { forecast: Forecast }) {
  const { value, horizon, level } = forecast.settings;
  const last = (values: Float64Array) => values.at(-1) as number;
  const shown = (values: Float64Array) => format.estimate(last(values), last(forecast.sd) / 3, 15);
  return (
    <Answer>
      For {timeName(forecast, last(forecast.time))}, {stepsName(forecast, horizon)} ahead, expect {value} to be about{" "}
      <strong>{shown(forecast.mean)}</strong>, with a {bandName(level)} from {shown(forecast.lower)} to{" "}
      {shown(forecast.upper)}.
    </Answer>
  );
}

function seasonFinding(forecast: Forecast): string {
  if (isSeasonal(forecast)) return `a trend, ${seasonsName(forecast)} and what is left`;
  const tried = forecast.seasons.length > 0 ? `. The evidence is against ${seasonsName(forecast)}` : "";
  return `a trend and what is left${tried}`;
}

export function SeriesFindings({ forecast, trial }: SeriesResults) {
  const axes = useMemo(() => axesOf(forecast), [forecast]);
  const trialAxes = useMemo(() => trial && axesOf(trial.forecast), [trial]);
  const spec = useMemo(() => forecastChart(forecast, axes), [forecast, axes]);
  return (
    <>
      <SeriesAnswer forecast={forecast} />
      <Figure title={`The forecast of ${forecast.settings.value}`} spec={spec}>
        The band is for a new reading, so it includes the noise.{" "}
        <Live>
          <span class="with-mouse">Drag across the chart to zoom.</span>
        </Live>
      </Figure>
      <Notes notes={forecast.notes} />
      <Live>
        <div class="downloads">
          <ActionButton work={(library) => saveForecast(library, forecast)}>Download the forecast</ActionButton>
          <ActionButton work={(library) => saveComponents(library, forecast)}>Download the components</ActionButton>
        </div>
      </Live>
      {trial && trialAxes && (
        <div class={trial.forecast === forecast ? undefined : "stale"}>
          <TrialSection trial={trial} axes={trialAxes} />
        </div>
      )}
      <Section title="What the series is made of">
        <p>
          The most probable model splits the {format.plural(forecast.components.time.length, "reading")} into{" "}
          {seasonFinding(forecast)}.
        </p>
        <ComponentFigures forecast={forecast} axes={axes} />
        <Fold summary="The models behind the forecast">
          <StructureTable structures={forecast.structures} />
        </Fold>
      </Section>
    </>
  );
}
