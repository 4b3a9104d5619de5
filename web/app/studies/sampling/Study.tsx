import { useMemo } from "preact/hooks";
import { Article, Notes, TaskStatus, useTask } from "../../kit/index.ts";
import { useDetails } from "../../results/details.ts";
import { type Iris, irisSource } from "../iris/data.ts";
import { IrisData } from "../iris/model.tsx";
import { useData } from "../shared/DataSection.tsx";
import { Next } from "../shared/Next.tsx";
import { findDetails, sample } from "./analysis.ts";
import { Findings, QUESTION } from "./Findings.tsx";
import { settings } from "./settings.ts";

export default function Study() {
  const { across: _across, up: _up, ...sampler } = settings.value;
  const data = useData(irisSource);
  const iris = data.value;
  const run = useTask(iris && ((library) => sample(library, iris, sampler)), [iris, ...Object.values(sampler)]);
  const details = useDetails(run, (library, result, report) => findDetails(library, iris as Iris, result, report));
  // A moved slider changes the settings first, and the findings only once the worker has answered.
  const findings = useMemo(
    () =>
      iris &&
      run.value && (
        <>
          <Findings iris={iris} run={run.value} details={details.value} />
          <IrisData iris={iris} />
          <Next path="co2">Forecast carbon dioxide with an exact posterior</Next>
        </>
      ),
    [iris, run.value, details.value],
  );

  return (
    <Article kicker="Study 2 · Importance sampling" question={QUESTION}>
      <Notes notes={settings.notes} />
      <TaskStatus task={[data, run, details]} keepsResult />
      {findings}
    </Article>
  );
}
