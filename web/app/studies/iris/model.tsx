import type { ModelOptions } from "credence";
import { Maths, tex } from "../../kit/index.ts";
import { DataSection } from "../shared/DataSection.tsx";
import { type Iris, irisSource, MEASUREMENTS } from "./data.ts";

export const LINEAR = `versicolor ~ ${MEASUREMENTS.join(" + ")}`;
export const QUADRATIC = `${LINEAR} + ${MEASUREMENTS.map((name) => `I(${name}^2)`).join(" + ")}`;

export const irisModel = (variance: number): ModelOptions => ({ family: "bernoulli", prior: { variance } });

export function IrisEquation() {
  return (
    <div class="equations">
      <Maths
        block
        of={tex`P(\text{versicolor} \mid \mathbf{x}) = \operatorname{sigmoid}\Bigl(w_0 + \sum_{i=1}^{4} w_i x_i\Bigr),`}
      />
      <Maths block of={tex`\mathbf{w} \sim \mathcal{N}(\mathbf{0}, \sigma^2 \mathbf{I}).`} />
    </div>
  );
}

export function IrisData({ iris }: { iris: Iris }) {
  return (
    <DataSection source={irisSource}>
      The length and width of the sepals and petals of {iris.all.rowCount} irises of three species, each measurement
      standardised over all of them. The model learns from {iris.train.rowCount} flowers, the training and validation
      sets together, and {iris.test.rowCount} are kept back to test it.
    </DataSection>
  );
}
