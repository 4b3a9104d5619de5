import { useMemo } from "preact/hooks";
import { Article, Notes, TaskStatus, useTask } from "../../kit/index.ts";
import { type Iris, irisSource } from "../iris/data.ts";
import { IrisData } from "../iris/model.tsx";
import { useData } from "../shared/DataSection.tsx";
import { useDetails } from "../shared/details.ts";
import { Next } from "../shared/Next.tsx";
import { findDetails, settings, traceCurve, viewPrior } from "./analysis.ts";
import { Findings, QUESTION } from "./Findings.tsx";

export default function Study() {
  const { variance } = settings.value;
  const data = useData(irisSource);
  const iris = data.value;
  const chosen = useTask(iris && ((library) => viewPrior(library, iris, variance)), [iris, variance]);
  const curve = useTask(iris && ((library) => traceCurve(library, iris)), [iris]);
  const details = useDetails(curve, (library, traced) => findDetails(library, iris as Iris, traced));
  // A moved slider changes the settings first, and the findings only once the worker has answered.
  const findings = useMemo(
    () =>
      iris &&
      curve.value &&
      chosen.value && (
        <>
          <Findings iris={iris} curve={curve.value} chosen={chosen.value} details={details.value} />
          <IrisData iris={iris} />
          <Next path="sampling">Use this model to predict, by importance sampling</Next>
        </>
      ),
    [iris, curve.value, chosen.value, details.value],
  );

  return (
    <Article kicker="Study 1 · Comparing models" question={QUESTION}>
      <Notes notes={settings.notes} />
      <TaskStatus task={[data, curve, chosen, details]} keepsResult />
      {findings}
    </Article>
  );
}
