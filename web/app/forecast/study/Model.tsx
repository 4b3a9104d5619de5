import { Fold, format, Section } from "../../kit/index.ts";
import { ppm } from "../../studies/co2/Summary.tsx";
import { ComponentFigures, ProcessParts, StructureTable } from "../Parts.tsx";
import type { Contest } from "./analysis.ts";
import { CO2_AXES } from "./charts.ts";

const YEAR = 12;
/** Long enough to smooth over El Niño. */
const SPAN_YEARS = 5;

export function Method({ contest: { forecast } }: { contest: Contest }) {
  const { structures } = forecast;
  return (
    <Section title="A sum of simple processes">
      <p>
        Where Study 3 fixes a few features and learns their weights, a Gaussian process puts a prior on the curve
        itself. This one adds up five parts:
      </p>
      <ProcessParts />
      <p>
        The size of each part is learnt from the evidence, and the doubt that remains about it widens the band. The
        evidence also weighs the kinds of trend and swing, and whether to model CO₂, its square root or its logarithm.
        Here that leaves {format.plural(structures.length, "structure")}, the heaviest with{" "}
        {format.percent(structures[0]?.weight ?? 1)} of the weight. Each part depends on its past only through its
        present state, so a Kalman filter gives the exact process in a time proportional to the number of months.
      </p>
      <Fold summary="The structures and their weights">
        <StructureTable structures={structures} />
      </Fold>
    </Section>
  );
}

export function Apart({ contest: { forecast } }: { contest: Contest }) {
  const { trend, season } = forecast.components;
  const span = Math.min(SPAN_YEARS * YEAR, Math.floor(trend.length / 2));
  const yearlyRise = (from: number) => (((trend[from + span] as number) - (trend[from] as number)) * YEAR) / span;
  const range = (year: Float64Array) => Math.max(...year) - Math.min(...year);
  return (
    <Section title="The trend and the season, drawn apart">
      <p>
        The trend rose by {ppm(yearlyRise(0))} a year over the first {span} months of training, and by{" "}
        {ppm(yearlyRise(trend.length - 1 - span))} a year over the last {span}. The season, which comes from northern
        plants growing and decaying, spans {ppm(range(season.subarray(0, YEAR)))} in the first year and{" "}
        {ppm(range(season.subarray(-YEAR)))} in the last. Study 3’s season could not change at all.
      </p>
      <ComponentFigures forecast={forecast} axes={CO2_AXES} />
    </Section>
  );
}
