import { useMemo } from "preact/hooks";
import { Figure } from "../../charts/index.ts";
import { format, Live, Section } from "../../kit/index.ts";
import type { Forecast } from "./analysis.ts";
import { forecastChart, residualChart } from "./charts.ts";
import { monthName } from "./data.ts";
import { ppm } from "./Summary.tsx";
import { bandVerdict, halfWidth, insideOf, noiseVerdict } from "./verdicts.ts";

function Band({ forecast }: { forecast: Forecast }) {
  const { co2, trainEnd, testEnd, noiseSd } = forecast;
  const [first, last] = [halfWidth(forecast, trainEnd), halfWidth(forecast, testEnd - 1)];
  return (
    <p>
      The band starts at ±{ppm(first)} in {monthName(co2, trainEnd)} and reaches ±{ppm(last)} by{" "}
      {monthName(co2, testEnd - 1)}, {format.significant(last / first, 2)} times as wide. Noise alone would keep it at ±
      {ppm(3 * noiseSd)}; the rest is doubt about the weights. {bandVerdict(forecast)}
    </p>
  );
}

function LaterMonths({ forecast }: { forecast: Forecast }) {
  const { co2, later, test, mean } = forecast;
  const spec = useMemo(() => forecastChart(forecast, "later"), [forecast]);
  const last = co2.year.length - 1;
  if (!later) return <p>This record ends with the test window, so it has no later months to try the forecast on.</p>;
  return (
    <>
      <p>
        The record goes on for {format.plural(later.rows, "month")} after the test window. Over those the error is{" "}
        <strong>{ppm(later.rmse)}</strong>, {format.significant(later.rmse / test.rmse, 2)} times the test error, and
        the band holds {insideOf(later)}. For {monthName(co2, last)} the model says {ppm(mean[last] as number)}, give or
        take {ppm(halfWidth(forecast, last))}; the observatory measured {ppm(co2.ppm[last] as number)}.
      </p>
      <Figure title="The forecast, carried on" spec={spec}>
        Far from the data, a polynomial follows its highest power, whatever the atmosphere does.{" "}
        <Live>
          <span class="with-mouse">Drag across the chart to zoom.</span>
        </Live>
      </Figure>
    </>
  );
}

export function Horizon({ forecast }: { forecast: Forecast }) {
  return (
    <Section title="How far ahead can it see?">
      <Band forecast={forecast} />
      <LaterMonths forecast={forecast} />
    </Section>
  );
}

export function Noise({ forecast }: { forecast: Forecast }) {
  const { train, noiseSd } = forecast;
  const spec = useMemo(() => residualChart(forecast), [forecast]);
  return (
    <Section title="Is the noise what the model assumes?">
      <p>
        The model is told that each month strays from its curve by independent noise with a standard deviation of{" "}
        {ppm(noiseSd)}. The training residuals have a root mean square of <strong>{ppm(train.rmse)}</strong>,{" "}
        {noiseVerdict(forecast)}. Its band holds {format.percent(train.coverage, 1)} of the months it was fitted to,
        where it promises 99.7%.
      </p>
      <Figure title="What the model leaves unexplained" spec={spec}>
        Independent noise would jump about zero from month to month. Long runs on one side are real changes that the
        model has no term for, and they mean the data hold less information than it believes.
      </Figure>
    </Section>
  );
}
