import type { PriorSummary } from "credence";
import { DataTable, format, Maths, Section, tex } from "../../kit/index.ts";
import type { Fitted } from "../../workbench/analysis/results.ts";
import { INTERCEPT } from "../../workbench/model/priors.ts";
import { coefficientsOf } from "../../workbench/sections/coefficients.ts";
import { Account } from "../../workbench/sections/FitSummary.tsx";
import { defaultText } from "../../workbench/sections/widening.ts";
import type { Entry } from "./gather.ts";
import { ModelEquation, symbolOf } from "./ModelEquation.tsx";

function priorText({ distribution, mean, sd }: PriorSummary): string {
  if (distribution === "exponential") return `exponential, mean ${format.significant(mean)}`;
  return `normal, mean ${mean === 0 ? 0 : format.estimate(mean, sd / 100)}, sd ${format.significant(sd)}`;
}

function Priors({ name, fitted }: { name: string; fitted: Fitted }) {
  const prior = (place: number) => fitted.fit.priors[place] as PriorSummary;
  return (
    <DataTable
      caption={`The parameters of “${name}” and their priors`}
      rows={coefficientsOf(fitted)}
      columns={[
        { header: "Parameter", text: true, cell: ({ label }) => label },
        { header: "Symbol", text: true, cell: (row, place) => <math>{symbolOf(fitted, row, place)}</math> },
        { header: "Prior", text: true, cell: (_, place) => priorText(prior(place)) },
        {
          header: "Set by",
          text: true,
          cell: (_, place) => (prior(place).isDefault ? defaultText(prior(place)) : "The author"),
        },
      ]}
    />
  );
}

export function AboutPriors({ entries }: { entries: Entry[] }) {
  const priors = entries.flatMap(({ fitted }) => fitted.fit.priors);
  return (
    <p>
      Priors are given in the data’s own units.
      {priors.some(({ isDefault }) => isDefault) && (
        <>
          {" "}
          The defaults are set in a balanced experiment, where the predictors vary independently and the levels of a
          category are equally common. The <Maths of={tex`m`} /> slopes share the prior{" "}
          <Maths of={tex`\mathcal{N}(\mathbf{0}, \tau^2 s^2 \mathbf{C}^{-1})`} />, where <Maths of={tex`\mathbf{C}`} />{" "}
          is the covariance matrix of their predictors in that experiment,{" "}
          <Maths of={tex`\tau = \min(1,\, 3 m^{-1/2})`} />, and <Maths of={tex`s`} /> is the standard deviation of a
          normal response, or else 1. The intercept’s default applies to the experiment’s average. Where the data show
          larger effects than this allows, a fixed rule widens it. The tables show each slope’s own margin, and the SD
          from which it was widened, if it was.
        </>
      )}
      {priors.some(({ name, isDefault }) => name === INTERCEPT && !isDefault) &&
        " The author’s prior on an intercept applies with the predictors at their means."}
    </p>
  );
}

export function ModelSection({ model: { name }, fitted }: Entry) {
  return (
    <Section title={name}>
      <Account fit={fitted.fit} />
      <ModelEquation fitted={fitted} />
      <Priors name={name} fitted={fitted} />
    </Section>
  );
}
