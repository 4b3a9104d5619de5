import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { Controls, DataTable, format, Section } from "../../kit/index.ts";
import type { Iris } from "../iris/data.ts";
import type { Details } from "./analysis.ts";
import { speciesChart } from "./charts.ts";
import { QuadraticControl } from "./controls.tsx";
import { accuracyOf, logScoreOf } from "./Predictions.tsx";

export function Curvature({ iris, details: { run, linear, quadratic } }: { iris: Iris; details: Details }) {
  const spec = useMemo(() => speciesChart(iris), [iris]);
  const gain = quadratic.evidence.value - linear.evidence.value;
  return (
    <Section title="Why a straight boundary is not enough">
      <p>
        The linear model gets {accuracyOf(linear)} right, and more draws will not help, because the fault is in the
        model. Versicolor lies between the other two species, and a linear model can make only one straight cut. It has
        no way to say “neither too small nor too large”.
      </p>
      <Figure title="Versicolor is the one in the middle" spec={spec}>
        All {iris.all.rowCount} flowers. No straight line has versicolor on one side and the rest on the other.
      </Figure>
      <p>
        Adding the square of each measurement lets the probability rise and fall again. That{" "}
        {gain > 0 ? "raises" : "lowers"} the log evidence by {format.fixed(Math.abs(gain), 1)} nats, a Bayes factor of
        about 10<sup>{format.fixed(Math.abs(gain) / Math.LN10, 0)}</sup>, and the model then gets{" "}
        <strong>{accuracyOf(quadratic)}</strong> right. The evidence reaches its verdict without seeing a test flower.
      </p>
      <DataTable
        caption="The two models, each with the fitted Student-t"
        rows={[linear, quadratic]}
        highlight={({ sampler }) => sampler.quadratic === run.sampler.quadratic}
        columns={[
          { header: "Model", text: true, cell: ({ sampler }) => (sampler.quadratic ? "Quadratic" : "Linear") },
          { header: "Log evidence", cell: ({ evidence }) => format.plusMinus(evidence.value, evidence.se) },
          { header: "Test accuracy", cell: accuracyOf },
          { header: "Log score", cell: logScoreOf },
        ]}
      />
      <Controls label="The model">
        <QuadraticControl />
      </Controls>
    </Section>
  );
}
