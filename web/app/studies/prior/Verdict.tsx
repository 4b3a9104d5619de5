import { Answer, DataTable, format, Maths, Section, tex } from "../../kit/index.ts";
import { IrisEquation } from "../iris/model.tsx";
import { best } from "../shared/columns.ts";
import { type Contest, type Curve, type Point, settings } from "./analysis.ts";

/** Kass and Raftery's (1995) words for the size of a Bayes factor. */
const STRENGTHS: [below: number, words: string][] = [
  [3, "barely worth a mention"],
  [20, "positive but not strong"],
  [150, "strong"],
  [Infinity, "very strong"],
];

export const bayesFactor = (winner: Point, other: Point) => Math.exp(winner.laplace - other.laplace);
export const strengthOf = (factor: number) => STRENGTHS.find(([below]) => factor <= below)?.[1];

export function PriorAnswer({ contest: { candidates, winner } }: { contest: Contest }) {
  const others = candidates.filter((point) => point !== winner);
  const factors = others.map((other) => bayesFactor(winner, other));
  const margins = others.map(
    (other, k) => `${format.fixed(factors[k] as number, 2)} over σ²\u00a0=\u00a0${other.variance}`,
  );
  return (
    <Answer>
      The evidence picks the prior with variance <strong>σ²&nbsp;=&nbsp;{winner.variance}</strong>
      {Math.max(...factors) < 3 ? ", but only just: by" : ", by"} a Bayes factor of {format.list(margins)}.
    </Answer>
  );
}

export function Candidates({ curve }: { curve: Curve }) {
  const { iris, candidates, winner, optimum } = curve;
  const largest = bayesFactor(
    winner,
    best(candidates, (point) => -point.laplace),
  );
  return (
    <Section title="Three priors, one winner">
      <p>
        The task is to tell <i>Iris versicolor</i> from two other species by four measurements. The model is a logistic
        regression with the same Gaussian prior on each of its five weights:
      </p>
      <IrisEquation />
      <p>
        How wide should that prior be? The data can say, and no test set is needed. The <em>evidence</em>, or marginal
        likelihood, is the probability that the model gave to the labels of the {iris.train.rowCount} training flowers
        before it saw them, averaged over every weight its prior allows:
      </p>
      <Maths
        block
        of={tex`p(\mathbf{y} \mid \sigma^2) = \int p(\mathbf{y} \mid \mathbf{w})\, p(\mathbf{w} \mid \sigma^2)\, d\mathbf{w}.`}
      />
      <p>
        This integral has no closed form. Laplace’s approximation finds the most probable weights, replaces the
        integrand with a Gaussian of the same height and curvature there, and integrates that instead.
      </p>
      <DataTable
        caption="Laplace evidence for the three priors"
        rows={candidates}
        highlight={(point) => point === winner}
        columns={[
          { header: "Prior", text: true, cell: ({ variance }) => `σ² = ${variance}` },
          { header: "Log evidence", cell: ({ laplace }) => format.fixed(laplace, 4) },
          {
            header: "Bayes factor for the winner",
            cell: (point) => (point === winner ? "winner" : format.fixed(bayesFactor(winner, point), 2)),
          },
        ]}
      />
      <p>
        A Bayes factor is a ratio of two evidences: it multiplies whatever odds you held between the two models. The
        largest here is {format.fixed(largest, 2)}, which on Kass and Raftery’s scale is {strengthOf(largest)}. Of all
        variances from {settings.fields.variance.min} to {settings.fields.variance.max}, the evidence peaks at
        σ²&nbsp;=&nbsp;{format.significant(optimum.variance)}, with a log evidence of {format.fixed(optimum.laplace, 4)}
        .
      </p>
    </Section>
  );
}
