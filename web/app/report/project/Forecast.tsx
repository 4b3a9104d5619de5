import { bandName } from "../../forecast/charts.ts";
import { ProcessParts } from "../../forecast/Parts.tsx";
import type { SeriesResults } from "../../forecast/series/analysis.ts";
import { SeriesFindings } from "../../forecast/series/Findings.tsx";
import { timeName } from "../../forecast/series/words.ts";
import { DataTable, format, Section } from "../../kit/index.ts";
import { range } from "../../workbench/sections/words.ts";

const MOST_STEPS = 36;

export function Forecast(series: SeriesResults) {
  const { forecast } = series;
  const { time, value, horizon, level } = forecast.settings;
  const shown = (values: Float64Array, step: number) =>
    format.estimate(values[step] as number, (forecast.sd[step] as number) / 10, 15);
  return (
    <>
      <p>
        The model of {value} over {time} is a Gaussian process. On the raw, square-root or logarithmic scale, it adds up
        five parts:
      </p>
      <ProcessParts />
      <SeriesFindings {...series} />
      <Section title="The forecast in numbers">
        <DataTable
          caption={`The forecast, step by step${horizon > MOST_STEPS ? `: the first ${MOST_STEPS} of ${format.count(horizon)}` : ""}`}
          rows={forecast.time.subarray(0, MOST_STEPS)}
          columns={[
            { header: time, text: true, cell: (moment) => timeName(forecast, moment) },
            { header: `Expected ${value}`, cell: (_, step) => shown(forecast.mean, step) },
            {
              header: bandName(level),
              cell: (_, step) => range(shown(forecast.lower, step), shown(forecast.upper, step)),
            },
          ]}
        />
      </Section>
    </>
  );
}
