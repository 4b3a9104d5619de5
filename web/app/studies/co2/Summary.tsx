import { Answer, Facts, Fold, format, Maths, Section, tex } from "../../kit/index.ts";
import type { Forecast } from "./analysis.ts";
import { monthName } from "./data.ts";
import { formulaOf } from "./model.ts";
import { halfWidth, insideOf } from "./verdicts.ts";

export const ppm = (value: number): string =>
  `${Math.abs(value) < 10 ? format.fixed(value, 2) : format.significant(value, 3)}\u00a0ppm`;

export function Co2Answer({ forecast }: { forecast: Forecast }) {
  const { co2, trainEnd, testEnd, test } = forecast;
  return (
    <Answer>
      Trained up to {monthName(co2, trainEnd - 1)}, the model forecasts with a test error of{" "}
      <strong>{ppm(test.rmse)}</strong>, and {insideOf(test)} test months {test.inside === 1 ? "falls" : "fall"} inside
      a band that reaches ±{ppm(halfWidth(forecast, testEnd - 1))}.
    </Answer>
  );
}

export function Scores({ forecast: { test, evidence } }: { forecast: Forecast }) {
  return (
    <Facts
      facts={[
        { label: "Test RMSE", value: ppm(test.rmse), detail: `over ${test.rows} months` },
        { label: "Coverage", value: format.percent(test.coverage), detail: "of a nominal 99.7%" },
        { label: "Mean log density", value: format.fixed(test.meanLogDensity, 3), detail: "nats, standardised" },
        { label: "Log evidence", value: format.fixed(evidence, 2), detail: "nats, standardised" },
      ]}
    />
  );
}

export function Method({ forecast: { model, parameters, trainEnd } }: { forecast: Forecast }) {
  return (
    <Section title="A posterior with no approximation">
      <p>
        The model adds a polynomial of degree {model.degree}, for the trend, to {format.plural(model.harmonics, "pair")}{" "}
        of sines and cosines, for the seasons. That makes {format.plural(parameters.length, "feature")} of time, and
        their values in the {trainEnd} training months form the matrix <Maths of={tex`\mathbf{\Phi}`} />. With time and
        CO₂ both standardised,
      </p>
      <div class="equations">
        <Maths block of={tex`\mathbf{y} \sim \mathcal{N}(\mathbf{\Phi} \mathbf{w}, \sigma^2 \mathbf{I}),`} />
        <Maths block of={tex`\mathbf{w} \sim \mathcal{N}(\mathbf{0}, \tau^2 \mathbf{I}),`} />
      </div>
      <p>
        where the noise variance σ² is {format.significant(model.noiseVariance)} and the prior variance τ² is{" "}
        {format.significant(model.priorVariance)}. Everything is Gaussian and linear in the weights, so the forecast for
        a month with features <Maths of={tex`\boldsymbol{\phi}`} /> is an exact Gaussian. One Cholesky factor{" "}
        <Maths of={tex`\mathbf{L}`} /> gives its mean and variance by triangular solves, without forming the covariance:
      </p>
      <Maths
        block
        of={tex`\mathbf{L}\mathbf{L}^\top = \sigma^{-2}\mathbf{\Phi}^\top\mathbf{\Phi} + \tau^{-2}\mathbf{I},`}
      />
      <div class="equations">
        <Maths
          block
          of={tex`\text{mean} = \sigma^{-2}\boldsymbol{\phi}^\top \mathbf{L}^{-\top}\mathbf{L}^{-1}\mathbf{\Phi}^\top\mathbf{y},`}
        />
        <Maths block of={tex`\text{variance} = \lVert \mathbf{L}^{-1}\boldsymbol{\phi} \rVert^2 + \sigma^2.`} />
      </div>
      <Fold summary="The same model as a formula">
        <p>
          In the library’s notation: <code>{formulaOf(model)}</code>
        </p>
      </Fold>
    </Section>
  );
}
