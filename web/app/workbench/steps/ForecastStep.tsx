import { SeriesForecast } from "../../forecast/SeriesForecast.tsx";
import { completeSettings, parseForecastSettings } from "../../forecast/settings.ts";
import { Doubts } from "../data/Doubts.tsx";
import { update } from "../project/workspace.ts";
import { correctData } from "./DataStep.tsx";
import type { StepProps } from "./step.tsx";

export function ForecastStep({ project, dataset: { table } }: StepProps) {
  const settings = parseForecastSettings(project.forecast);
  const { time = "", value = "" } = completeSettings(table, settings);
  return (
    <>
      <h1>What comes next?</h1>
      <Doubts table={table} settings={project.data.reading} onChange={correctData} only={[time, value]} />
      <SeriesForecast table={table} settings={settings} onChange={(forecast) => update({ forecast })} />
    </>
  );
}
