import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { Controls, format, Live, Section, Select } from "../../kit/index.ts";
import type { Details, Flower } from "./analysis.ts";
import { convergenceChart, matchChart, pairChart, probabilityOf, weightName } from "./charts.ts";
import { ProposalControl } from "./controls.tsx";
import { nameOf, settings } from "./settings.ts";

function Draws({ details: { firstDraws } }: { details: Details }) {
  const options = firstDraws.names.map((name, value) => ({ value, label: weightName(name) }));
  // A link can name a squared term while the model has none.
  const axis = (name: "across" | "up") =>
    (settings.value[name] < options.length ? settings.value : settings.initial)[name];
  const [across, up] = [axis("across"), axis("up")];
  const match = useMemo(() => matchChart(firstDraws), [firstDraws]);
  const pair = useMemo(() => pairChart(firstDraws, across, up), [firstDraws, across, up]);
  return (
    <>
      <div class="pair">
        <Figure title="Density at each draw" spec={match}>
          Draws above the line are rarer than they should be, and count for more.
        </Figure>
        <Figure title="Draws of two weights" spec={pair}>
          A good proposal gives dots of nearly equal size.
        </Figure>
      </div>
      <Controls label="The draws">
        <ProposalControl />
        <Select
          label="Weight across"
          options={options}
          value={across}
          onChange={(next) => settings.update({ across: next })}
        />
        <Select label="Weight up" options={options} value={up} onChange={(next) => settings.update({ up: next })} />
      </Controls>
    </>
  );
}

function Convergence({ details: { shorter, closest } }: { details: Details }) {
  const [probability, evidence] = useMemo(
    () =>
      [
        convergenceChart(shorter, { title: "Probability of versicolor" }, ({ flowers }) =>
          probabilityOf(flowers[closest] as Flower),
        ),
        convergenceChart(shorter, { title: "Log evidence", unit: "nats" }, ({ evidence: { value, se } }) => ({
          value,
          error: se,
        })),
      ] as const,
    [shorter, closest],
  );
  return (
    <div class="pair">
      <Figure title={`Flower ${closest + 1} settling`} spec={probability} />
      <Figure title="The evidence settling" spec={evidence} />
    </div>
  );
}

export function ProposalAccuracy({ details }: { details: Details }) {
  const { run, firstDraws, closest } = details;
  return (
    <Section title="How close is the proposal to the posterior?">
      <p>
        If the proposal were the posterior, the two densities would agree at every draw, and every draw would matter
        equally. Here are the first {format.count(firstDraws.weights.length)} draws from “{nameOf(run.sampler)}”.{" "}
        <Live>Switch between the prior and the others to see what failure looks like.</Live>
      </p>
      <Draws details={details} />
      <p>
        With a sound proposal the error shrinks as the square root of the draws: a hundred times as many buy one more
        digit. A failing one lurches whenever an important draw turns up, often by more than the error it had claimed.
        Flower {closest + 1} is the closest call in the test set.
      </p>
      <Convergence details={details} />
    </Section>
  );
}
