import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { type Library, Live, Notes } from "../../kit/index.ts";
import { OpenedFile } from "../shared/DataSection.tsx";
import { currentData } from "../shared/source.ts";
import { type Details, type Forecast, findDetails, forecastCo2 } from "./analysis.ts";
import { forecastChart } from "./charts.ts";
import { ModelControls } from "./controls.tsx";
import { co2Source } from "./data.ts";
import { Harmonics } from "./Harmonics.tsx";
import { Improvements, Luck } from "./Luck.tsx";
import { settings } from "./model.ts";
import { Horizon, Noise } from "./Quality.tsx";
import { Co2Answer, Method, Scores } from "./Summary.tsx";

export const QUESTION = "How well can we forecast the CO₂ at Mauna Loa?";

export interface Results {
  forecast: Forecast;
  details: Details | undefined;
}

/** The whole study at its current settings. */
export async function analyse(library: Library): Promise<Results> {
  const forecast = await forecastCo2(library, await currentData(library, co2Source), settings.value);
  return { forecast, details: await findDetails(library, forecast) };
}

const chosenView = computed(() => settings.value.view);

export function Findings({ forecast, details }: Results) {
  const view = chosenView.value;
  const spec = useMemo(() => forecastChart(forecast, view), [forecast, view]);
  const harmonics = useMemo(() => details && <Harmonics details={details} />, [details]);
  return (
    <>
      <Co2Answer forecast={forecast} />
      <OpenedFile source={co2Source} />
      <Figure title="The predictive posterior" spec={spec}>
        The band is for a new monthly reading, so it includes the noise.{" "}
        <Live>
          <span class="with-mouse">Drag across the chart to zoom.</span>
        </Live>
      </Figure>
      <ModelControls co2={forecast.co2} />
      <Notes notes={forecast.notes} />
      <Scores forecast={forecast} />
      <Method forecast={forecast} />
      <Horizon forecast={forecast} />
      <Noise forecast={forecast} />
      <div class={details?.forecast === forecast ? undefined : "stale"}>
        {harmonics}
        {details && <Luck forecast={forecast} details={details} />}
        {details && <Improvements details={details} />}
      </div>
    </>
  );
}
