import { DataTable, format, Section } from "../../kit/index.ts";
import { best } from "../shared/columns.ts";
import type { Details } from "./analysis.ts";

const MONTHS = 12;

export function Harmonics({ details: { forecast, evidenceByHarmonics } }: { details: Details }) {
  const { co2, model, parameters } = forecast;
  const years = model.period * co2.yearScale.spread;
  const favourite = best([...evidenceByHarmonics.keys()], (count) => evidenceByHarmonics[count] as number);
  const gain = (evidenceByHarmonics[favourite] as number) - forecast.evidence;
  const rows = parameters.slice(model.degree + 1, model.degree + 1 + model.harmonics).map((sine, place) => {
    const cycles = (place + 1) / years;
    return { order: place + 1, cycles, seenAs: Math.min(cycles, Math.abs(MONTHS - cycles)), sine };
  });
  const inPpm = (value: number) => value * co2.ppmScale.spread;

  return (
    <Section title="How many harmonics can monthly data see?">
      <p>
        Twelve readings a year cannot show a wave of more than six cycles a year. Sampled monthly, a faster one looks
        just like a slower one, as a wheel on film seems to turn backwards. With a period of {format.fixed(years, 4)}{" "}
        years, harmonic 7 passes for {format.fixed(Math.abs(MONTHS - 7 / years), 3)} cycles a year, and harmonic 5 makes{" "}
        {format.fixed(5 / years, 3)}. So when the period is close to a year, harmonics 7 to 10 nearly repeat harmonics 5
        to 2. The data can barely tell such twins apart, and the weights of both become less certain.
      </p>
      {rows.length > 0 && (
        <DataTable
          caption="The harmonics, as monthly data see them"
          rows={rows}
          highlight={({ order }) => order > MONTHS / 2}
          columns={[
            { header: "Harmonic", text: true, cell: ({ order }) => order },
            { header: "Cycles a year", cell: ({ cycles }) => format.fixed(cycles, 3) },
            { header: "Looks like", cell: ({ seenAs }) => format.fixed(seenAs, 3) },
            { header: "Sine’s weight (ppm)", cell: ({ sine }) => format.estimate(inPpm(sine.mean), inPpm(sine.sd)) },
            { header: "Its sd (ppm)", cell: ({ sine }) => format.significant(inPpm(sine.sd), 2) },
          ]}
        />
      )}
      <p>
        Of 0 to {evidenceByHarmonics.length - 1} harmonics, the evidence is highest with <strong>{favourite}</strong>
        {favourite === model.harmonics
          ? ", as here."
          : `, where it is ${format.fixed(gain, 1)} nats above this model’s.`}
      </p>
    </Section>
  );
}
