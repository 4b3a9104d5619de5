import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { type Library, Notes } from "../../kit/index.ts";
import { type Iris, irisSource } from "../iris/data.ts";
import { OpenedFile } from "../shared/DataSection.tsx";
import { currentData } from "../shared/source.ts";
import { ProposalAccuracy } from "./Accuracy.tsx";
import { type Details, FLIP_ERRORS, findDetails, type Run, sample } from "./analysis.ts";
import { Curvature } from "./Curvature.tsx";
import { flowerChart } from "./charts.ts";
import { SamplerControls } from "./controls.tsx";
import { Predictions, RunFacts, SamplingAnswer } from "./Predictions.tsx";
import { Proposals } from "./Proposals.tsx";
import { settings } from "./settings.ts";

export const QUESTION = "Which flowers are versicolor, and how sure can we be?";

export interface Results {
  iris: Iris;
  run: Run;
  details: Details | undefined;
}

/** The whole study at its current settings. */
export async function analyse(library: Library): Promise<Results> {
  const iris = await currentData(library, irisSource);
  const run = await sample(library, iris, settings.value);
  return { iris, run, details: await findDetails(library, iris, run) };
}

export function Findings({ iris, run, details }: Results) {
  const spec = useMemo(() => flowerChart(run), [run]);
  const discussion = useMemo(
    () =>
      details && (
        <>
          <Proposals details={details} />
          <ProposalAccuracy details={details} />
          <Curvature iris={iris} details={details} />
        </>
      ),
    [iris, details],
  );
  return (
    <>
      <SamplingAnswer run={run} />
      <OpenedFile source={irisSource} />
      <Figure title="Posterior predictive probabilities" spec={spec}>
        Above the dashed line a flower is called versicolor. Whiskers of {FLIP_ERRORS} Monte Carlo errors each way are
        hidden by the marks when the sampler is doing well.
      </Figure>
      <SamplerControls />
      <Notes notes={run.diagnostics.problems.map((message) => ({ code: "unreliable", message }))} />
      <RunFacts run={run} />
      <Predictions run={run} />
      <div class={details?.run === run ? undefined : "stale"}>{discussion}</div>
    </>
  );
}
