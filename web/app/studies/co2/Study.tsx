import { useMemo } from "preact/hooks";
import { Article, Notes, TaskStatus, useTask } from "../../kit/index.ts";
import { useDetails } from "../../results/details.ts";
import { DataSection, useData } from "../shared/DataSection.tsx";
import { Next } from "../shared/Next.tsx";
import { findDetails, forecastCo2 } from "./analysis.ts";
import { type Co2, co2Source, monthName } from "./data.ts";
import { Findings, QUESTION } from "./Findings.tsx";
import { settings } from "./model.ts";

function Co2Data({ co2 }: { co2: Co2 }) {
  const { trainCount, testCount } = co2;
  return (
    <DataSection source={co2Source}>
      Monthly means of carbon dioxide at Mauna Loa, Hawaii, from {monthName(co2, 0)} to{" "}
      {monthName(co2, co2.x.length - 1)}. Time and CO₂ are standardised over the first {trainCount + testCount} months:{" "}
      {trainCount} to learn from, the training and validation sets together, and {testCount} to test. NOAA has revised
      the record since the course’s file was made, so that file gives different figures from the bundled series.
    </DataSection>
  );
}

export default function Study() {
  const { view: _view, ...model } = settings.value;
  const data = useData(co2Source);
  const co2 = data.value;
  const forecast = useTask(co2 && ((library) => forecastCo2(library, co2, model)), [co2, ...Object.values(model)]);
  const details = useDetails(forecast, findDetails);
  // A moved slider changes the settings first, and the findings only once the worker has answered.
  const findings = useMemo(
    () =>
      forecast.value && (
        <>
          <Findings forecast={forecast.value} details={details.value} />
          <Co2Data co2={forecast.value.co2} />
          <Next path="forecast">Build a better forecast</Next>
        </>
      ),
    [forecast.value, details.value],
  );

  return (
    <Article kicker="Study 3 · Bayesian linear regression" question={QUESTION}>
      <Notes notes={settings.notes} />
      <TaskStatus task={[data, forecast, details]} keepsResult />
      {findings}
    </Article>
  );
}
