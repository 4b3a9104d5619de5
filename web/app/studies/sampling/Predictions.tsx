import { Answer, DataTable, Facts, format, Maths, Section, tex } from "../../kit/index.ts";
import { best } from "../shared/columns.ts";
import { FLIP_ERRORS, type Flower, type Run } from "./analysis.ts";
import { effectiveText, hasFailed } from "./verdict.ts";

export const accuracyOf = ({ score }: Run): string => `${score.correct}\u00a0of\u00a0${score.rows}`;

export const largestError = ({ flowers }: Run) => best(flowers, ({ error }) => error).error;

/** Another seed moves the log score by about as much as it moves a probability. */
export const logScoreOf = (run: Run): string => format.estimate(run.score.meanLogDensity, largestError(run), 3);

export function SamplingAnswer({ run }: { run: Run }) {
  const unsettled = run.flowers.filter(({ couldFlip }) => couldFlip).length;
  let trust = `with Monte Carlo errors of at most ${format.significant(largestError(run), 1)}`;
  if (unsettled > 0)
    trust = `but with another seed ${format.plural(unsettled, "of them", "of them")} could change class`;
  if (hasFailed(run))
    trust = "but this proposal has failed, so neither the probabilities nor their errors can be trusted";
  return (
    <Answer>
      Averaged over {format.count(run.sampler.draws)} weighted draws, the model classifies{" "}
      <strong>{accuracyOf(run)}</strong> test flowers correctly, {trust}.
    </Answer>
  );
}

export function RunFacts({ run }: { run: Run }) {
  const { evidence, sampler, score } = run;
  return (
    <Facts
      facts={[
        { label: "Test accuracy", value: format.percent((score.correct ?? 0) / score.rows), detail: accuracyOf(run) },
        { label: "Log score", value: logScoreOf(run), detail: "nats a flower" },
        {
          label: "Log evidence",
          value: format.estimate(evidence.value, evidence.se),
          detail: `± ${format.significant(evidence.se, 1)} nats`,
        },
        {
          label: "Effective draws",
          value: effectiveText(run),
          detail: `of ${format.count(sampler.draws)}`,
        },
      ]}
    />
  );
}

function Outcome({ flower }: { flower: Flower }) {
  const isRight = flower.isVersicolor === flower.isCalledVersicolor;
  return (
    <>
      <span class={isRight ? undefined : "bad"}>{isRight ? "right" : "wrong"}</span>
      {flower.couldFlip && <span class="tag"> could flip</span>}
    </>
  );
}

export function Predictions({ run }: { run: Run }) {
  return (
    <Section title="Predicting with every plausible weight">
      <p>
        The model is the logistic regression of the first study, with σ²&nbsp;=&nbsp;1
        {run.sampler.quadratic && " and the four squared measurements added"}. A Bayesian prediction does not stake
        everything on the best weights: it averages over all of them, in proportion to their posterior probability. We
        cannot draw from that posterior directly, so we draw from a simpler <em>proposal</em> <Maths of={tex`q`} /> and
        correct each draw by its <em>importance</em> <Maths of={tex`r`} />:
      </p>
      <div class="equations">
        <Maths
          block
          of={tex`P(\text{versicolor}) \approx \frac{\sum_s r_s \, P(\text{versicolor} \mid \mathbf{w}_s)}{\sum_s r_s},`}
        />
        <Maths block of={tex`r_s = \frac{p(\mathbf{y} \mid \mathbf{w}_s)\, p(\mathbf{w}_s)}{q(\mathbf{w}_s)}.`} />
      </div>
      <p>
        Another seed would give slightly different averages, and the Monte Carlo error says by how much. A flower is
        marked “could flip” if its probability is within {FLIP_ERRORS} such errors of one half. The log score is the
        mean log probability given to the true class: 0 is perfect, and a coin scores {format.fixed(Math.log(0.5), 2)}.
      </p>
      <DataTable
        caption="The test flowers"
        rows={run.flowers}
        columns={[
          { header: "Flower", text: true, cell: ({ number }) => number },
          {
            header: "Probability of versicolor",
            cell: ({ probability, error }) => format.plusMinus(probability, error, 4),
          },
          {
            header: "More probable",
            text: true,
            cell: (flower) => (flower.isCalledVersicolor ? "versicolor" : "other"),
          },
          { header: "True species", text: true, cell: ({ species }) => species },
          { header: "Result", text: true, cell: (flower) => <Outcome flower={flower} /> },
        ]}
      />
    </Section>
  );
}
