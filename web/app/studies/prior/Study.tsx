import { useMemo } from "preact/hooks";
import { Article, Notes, TaskStatus, useTask } from "../../kit/index.ts";
import { useDetails } from "../../results/details.ts";
import { irisSource } from "../iris/data.ts";
import { IrisData } from "../iris/model.tsx";
import { useData } from "../shared/DataSection.tsx";
import { Next } from "../shared/Next.tsx";
import { compareCandidates, findDetails, settings, traceCurve, viewPrior } from "./analysis.ts";
import { Findings, QUESTION } from "./Findings.tsx";
import { PriorAnswer } from "./Verdict.tsx";

export default function Study() {
  const { variance } = settings.value;
  const data = useData(irisSource);
  const opened = data.value;
  const contest = useTask(opened && ((library) => compareCandidates(library, opened)), [opened]);
  const result = contest.value;
  const chosen = useTask(result && ((library) => viewPrior(library, result.iris, variance)), [result, variance]);
  const curve = useTask(result && ((library) => traceCurve(library, result)), [result]);
  const details = useDetails(curve, findDetails);
  // A moved slider changes the settings first, and the findings only once the worker has answered.
  const findings = useMemo(
    () =>
      curve.value &&
      chosen.value && (
        <>
          <Findings curve={curve.value} chosen={chosen.value} details={details.value} />
          <IrisData iris={curve.value.iris} />
          <Next path="sampling">Use this model to predict, by importance sampling</Next>
        </>
      ),
    [curve.value, chosen.value, details.value],
  );

  return (
    <Article kicker="Study 1 · Comparing models" question={QUESTION}>
      <Notes notes={settings.notes} />
      <TaskStatus task={[data, contest, curve, chosen, details]} keepsResult />
      {result && <PriorAnswer contest={curve.value ?? result} />}
      {findings}
    </Article>
  );
}
