import type { NamedForecast, Note } from "credence";
import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { DataTable, format, Live, Notes, Section } from "../../kit/index.ts";
import { ActionButton } from "../../kit/inputs.tsx";
import { axesOf, bandName, forecastChart } from "../charts.ts";
import type { Outlook } from "./analysis.ts";
import { saveEach } from "./exports.ts";
import { OutlookAnswer } from "./Findings.tsx";
import { atStep, timeName } from "./words.ts";

const WORTH_A_LOOK: Record<string, string> = {
  outlier: "an outlier",
  "level-shift": "a jump in level",
  "stray-time": "a stray time",
  "repeated-times": "repeated times",
  floor: "falls to zero",
  "constant-predictor": "a constant predictor",
};

const isAboutAll = ({ code }: Note): boolean => code === "series-left-out";

const flagsOf = ({ notes }: NamedForecast) =>
  [...new Set(notes.flatMap(({ code }) => WORTH_A_LOOK[code] ?? []))].join(", ");

/** Many series: their total, and a row for each. */
export function Overview({ outlook, many }: { outlook: Outlook; many: NonNullable<Outlook["many"]> }) {
  const { forecast, choice } = outlook;
  const { forecasts, total } = many;
  const { value, level } = forecast.settings;
  const spec = useMemo(() => forecastChart(total, total.past, level, axesOf(forecast)), [many]);
  const last = (one: NamedForecast) => one.time.length - 1;
  return (
    <>
      <OutlookAnswer outlook={outlook} />
      <Figure title={`The total of ${value}`} spec={spec}>
        The band allows for series that rise and fall together, as measured by their past errors.
      </Figure>
      <Notes notes={[...outlook.notes, ...forecast.notes.filter(isAboutAll), ...total.notes]} />
      <Section title={`Each ${choice.by}`}>
        <DataTable
          caption={`The last step of ${format.plural(forecasts.length, "forecast")}`}
          rows={forecasts}
          pageSize={20}
          columns={[
            { header: choice.by, text: true, cell: ({ name }) => name },
            {
              header: "Last reading",
              cell: ({ components }) => format.significant(components.observed.at(-1) as number, 6),
            },
            { header: "Forecast for", text: true, cell: (one) => timeName(one, one.time[last(one)] as number) },
            { header: "Expected", cell: (one) => atStep(one, last(one)).mean },
            { header: bandName(level), cell: (one) => atStep(one, last(one)).band },
            { header: "Worth a look", text: true, cell: flagsOf },
          ]}
        />
        <Live>
          <div class="downloads">
            <ActionButton work={(library) => saveEach(library, choice.by as string, many)}>
              Download all the forecasts
            </ActionButton>
          </div>
        </Live>
      </Section>
    </>
  );
}
