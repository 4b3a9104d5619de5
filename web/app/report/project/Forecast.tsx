import { bandName } from "../../forecast/charts.ts";
import { ProcessParts } from "../../forecast/Parts.tsx";
import type { SeriesResults } from "../../forecast/series/analysis.ts";
import { OutlookAnswer, SeriesDetails, SeriesFigure } from "../../forecast/series/Findings.tsx";
import { Overview } from "../../forecast/series/Overview.tsx";
import { atStep, timeName } from "../../forecast/series/words.ts";
import { DataTable, format, Section } from "../../kit/index.ts";

const MOST_STEPS = 36;

/** The library calls that give the same forecast from `table`, and the functions that they use. */
export function forecastScript({ choice, forecast, planned }: SeriesResults): { imports: string[]; lines: string[] } {
  const text = JSON.stringify;
  const { time, value, per, by } = choice;
  const name = by === undefined ? "forecast" : "forecastEach";
  const source = per ? `addUp(table, ${text({ time, value, per, by })})` : "table";
  const lines = (planned?.scenarios ?? [{ future: undefined }]).map(
    ({ future }, at) =>
      `const outlook${at > 0 ? at + 1 : ""} = await ${name}(${source}, ${text({ ...forecast.settings, by, future })});`,
  );
  if (by !== undefined) lines.push("const total = await forecastTotal(outlook);");
  return { imports: [...(per ? ["addUp"] : []), name, ...(by === undefined ? [] : ["forecastTotal"])], lines };
}

function Numbers({ forecast, many, planned }: SeriesResults) {
  const { time, value, level } = forecast.settings;
  const bands = many?.total ?? forecast;
  const steps = bands.time.length;
  const [first] = planned?.scenarios ?? [];
  const assumed = (planned?.plan.inputs ?? []).map(({ name, levels }) => ({
    header: name,
    text: levels !== undefined,
    cell: (_: number, step: number) => {
      const given = first?.future[name]?.[step];
      return typeof given === "number" ? format.significant(given, 6) : given;
    },
  }));
  return (
    <DataTable
      caption={`The ${many ? "total" : "forecast"}, step by step${steps > MOST_STEPS ? `: the first ${MOST_STEPS} of ${format.count(steps)}` : ""}`}
      rows={bands.time.subarray(0, MOST_STEPS)}
      columns={[
        { header: time, text: true, cell: (moment) => timeName(forecast, moment) },
        ...assumed,
        { header: `Expected ${value}`, cell: (_, step) => atStep(bands, step).mean },
        { header: bandName(level), cell: (_, step) => atStep(bands, step).band },
      ]}
    />
  );
}

export function Forecast(series: SeriesResults) {
  const { forecast, choice, many } = series;
  const { time, value, per, by } = choice;
  return (
    <>
      <p>
        {per && `The rows were first added up by ${per}. `}
        The model of {value} over {time}
        {by !== undefined && `, fitted to each ${by} on its own,`} is a Gaussian process. On the raw, square-root or
        logarithmic scale, it adds up five parts
        {forecast.effects.length > 0 && ", and a fixed effect for each predictor, holiday or event"}:
      </p>
      <ProcessParts />
      {many ? (
        <Overview outlook={series} many={many} />
      ) : (
        <>
          <OutlookAnswer outlook={series} />
          <SeriesFigure {...series} />
          <SeriesDetails {...series} />
        </>
      )}
      <Section title="The forecast in numbers">
        <Numbers {...series} />
      </Section>
    </>
  );
}
