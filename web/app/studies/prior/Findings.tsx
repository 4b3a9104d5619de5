import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { Controls, format, type Library, Slider } from "../../kit/index.ts";
import { irisSource } from "../iris/data.ts";
import { OpenedFile } from "../shared/DataSection.tsx";
import { currentData } from "../shared/source.ts";
import { LaplaceAccuracy } from "./Accuracy.tsx";
import {
  type Curve,
  compareCandidates,
  type Details,
  findDetails,
  type PriorView,
  settings,
  traceCurve,
  viewPrior,
} from "./analysis.ts";
import { Complexity, Occam } from "./Complexity.tsx";
import { evidenceChart } from "./charts.ts";
import { Candidates } from "./Verdict.tsx";

export const QUESTION = "Which prior is best for telling irises apart?";

export interface Results {
  curve: Curve;
  chosen: PriorView;
  details: Details | undefined;
}

/** The whole study at its current settings. */
export async function analyse(library: Library): Promise<Results> {
  const iris = await currentData(library, irisSource);
  const chosen = await viewPrior(library, iris, settings.value.variance);
  const curve = await traceCurve(library, await compareCandidates(library, iris));
  return { chosen, curve, details: await findDetails(library, curve) };
}

function VarianceControl({ curve: { optimum }, chosen }: Pick<Results, "curve" | "chosen">) {
  const choose = (variance: number) => settings.update({ variance });
  return (
    <Controls label="The prior">
      <div class="wide-control">
        <Slider
          label="Prior variance σ²"
          log
          {...settings.fields.variance}
          value={settings.value.variance}
          onChange={choose}
        />
      </div>
      <output class="readout">
        Log evidence <b>{format.fixed(chosen.laplace, 4)}</b>
      </output>
      <button type="button" onClick={() => choose(Number(optimum.variance.toPrecision(3)))}>
        Go to the peak
      </button>
    </Controls>
  );
}

/** Everything below the answer, which takes far fewer fits and so comes first. */
export function Findings({ curve, chosen, details }: Results) {
  const spec = useMemo(() => evidenceChart(curve, chosen), [curve, chosen]);
  const staleness = details?.curve === curve ? undefined : "stale";
  const control = <VarianceControl curve={curve} chosen={chosen} />;
  return (
    <>
      <OpenedFile source={irisSource} />
      <Figure title="Evidence for each width of prior" spec={spec}>
        Higher is better. A narrow prior cannot reach the weights the data need, and a wide one wastes its probability
        on weights they rule out.
      </Figure>
      {control}
      <Candidates curve={curve} />
      <div class={staleness}>{details && <Complexity details={details} />}</div>
      <Occam curve={curve} chosen={chosen}>
        {control}
      </Occam>
      <div class={staleness}>{details && <LaplaceAccuracy details={details} />}</div>
    </>
  );
}
