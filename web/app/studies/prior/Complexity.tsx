import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { DataTable, format, Live, Maths, Section, tex } from "../../kit/index.ts";
import { type Curve, type Details, type Point, PRIOR_CURVES, type PriorView } from "./analysis.ts";
import { priorChart, tradeChart } from "./charts.ts";

function PriorFigure({ view }: { view: PriorView }) {
  const spec = useMemo(() => priorChart(view), [view]);
  return <Figure title={`Prior with σ² = ${format.significant(view.variance)}`} spec={spec} />;
}

export function Complexity({ details: { narrowest, widest } }: { details: Details }) {
  return (
    <Section title="The widest prior makes the most complex model">
      <p>
        All three models have five weights, so counting parameters cannot rank them. What differs is how many different
        data sets each could explain. To see that, draw {PRIOR_CURVES} sets of weights from a prior and plot what each
        would predict, before any data, for a flower that is average in all but the width of its sepals.
      </p>
      <div class="pair">
        <PriorFigure view={narrowest} />
        <PriorFigure view={widest} />
      </div>
      <p>
        Small weights make gentle slopes that stay near even odds. Large weights also allow sharp boundaries and near
        certainty, in any direction. Across the training flowers, the probabilities that the prior predicts have a
        standard deviation of {format.fixed(narrowest.spread, 2)} at σ²&nbsp;=&nbsp;{narrowest.variance} and{" "}
        {format.fixed(widest.spread, 2)} at σ²&nbsp;=&nbsp;{widest.variance}, where 0.5 is the most possible. So{" "}
        <strong>σ²&nbsp;=&nbsp;{widest.variance} is the most complex of the three</strong>: it is ready for the greatest
        variety of data.
      </p>
    </Section>
  );
}

interface Props {
  curve: Curve;
  chosen: PriorView;
  /** The control for σ². */
  children?: ComponentChildren;
}

export function Occam({ curve, chosen, children }: Props) {
  const { candidates, winner } = curve;
  const widest = candidates.at(-1) as Point;
  const spec = useMemo(() => tradeChart(curve, chosen), [curve, chosen]);
  return (
    <Section title={widest === winner ? "What complexity costs" : "Why the most complex model does not win"}>
      <p>
        A model has only one unit of probability to share among all the data sets it might meet. The more of them it is
        ready for, the less is left for the one that turns up. Laplace’s formula shows that price as a term of its own:
      </p>
      <div class="equations joined">
        <Maths
          block
          of={tex`\log p(\mathbf{y}) \approx \underbrace{\log p(\mathbf{y} \mid \hat{\mathbf{w}})}_{\text{fit}}`}
        />
        <Maths
          block
          of={tex`{} + \underbrace{\log p(\hat{\mathbf{w}}) + \tfrac{1}{2} \log \det (2\pi \mathbf{H}^{-1})}_{\text{log Occam factor}}.`}
        />
      </div>
      <p>
        Here <Maths of={tex`\hat{\mathbf{w}}`} /> holds the most probable weights and <Maths of={tex`\mathbf{H}`} /> is
        the curvature of the negative log posterior there. The fit says how well the best weights explain the data. The
        Occam factor is, roughly, the share of the prior that survives the data.
      </p>
      <DataTable
        caption="The evidence in two parts, in nats"
        rows={candidates}
        highlight={(point) => point === winner}
        columns={[
          { header: "Prior", text: true, cell: ({ variance }) => `σ² = ${variance}` },
          { header: "Fit", cell: ({ fit }) => format.fixed(fit, 2) },
          { header: "Log Occam factor", cell: ({ occam }) => format.fixed(occam, 2) },
          { header: "Log evidence", cell: ({ laplace }) => format.fixed(laplace, 2) },
        ]}
      />
      <p>
        {widest === winner
          ? "On these data the widest prior gains enough in fit to pay for its Occam factor."
          : `Widening the prior from σ²\u00a0=\u00a0${winner.variance} to ${widest.variance} improves the fit by ${format.fixed(widest.fit - winner.fit, 2)} nats and costs ${format.fixed(winner.occam - widest.occam, 2)} in the Occam factor, so it loses.`}{" "}
        The fit levels off once the prior no longer holds the weights back, while the cost keeps growing.{" "}
        <Live>Move the slider to watch the trade.</Live>
      </p>
      <div class="pair">
        <Figure title="Fit against cost" spec={spec} />
        <PriorFigure view={chosen} />
      </div>
      {children}
    </Section>
  );
}
