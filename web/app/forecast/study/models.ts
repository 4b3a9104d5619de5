import type { Bands, Fit } from "credence";
import type { Colour } from "../../charts/index.ts";
import type { Library } from "../../kit/index.ts";
import { type Co2, monthsOf, unscale } from "../../studies/co2/data.ts";
import { fitModel, type Model, settings } from "../../studies/co2/model.ts";
import { best } from "../../studies/shared/columns.ts";

export const LEVEL = 0.95;

export const RIVALS = [
  { key: "course", name: "Study 3’s default model", colour: "orange" },
  { key: "tuned", name: "Tuned by evidence", colour: "purple" },
  { key: "process", name: "Gaussian process", colour: "blue" },
] as const satisfies { key: string; name: string; colour: Colour }[];

export type ByRival<T> = Record<(typeof RIVALS)[number]["key"], T>;

/** In years and ppm. */
export type Outlook = Omit<Bands, "median">;

export interface Regression {
  model: Model;
  fit: Fit;
}

/** The two variances move over a grid of powers of ten, in these steps. */
const NOISE_STEP = 0.1;
const PRIOR_STEP = 0.25;

async function fitted(library: Library, co2: Co2, model: Model, trainEnd: number): Promise<Regression> {
  return { model, fit: await fitModel(library, { ...co2, trainCount: trainEnd, testCount: 0 }, model) };
}

const evidenceOf = ({ fit }: Regression) => fit.evidence.value;

export const fitCourse = (library: Library, co2: Co2, trainEnd: number): Promise<Regression> =>
  fitted(library, co2, settings.initial, trainEnd);

/** Moves each variance for as long as the evidence rises. They hardly interact, so one pass over each is enough. */
async function tuneVariances(refit: (model: Model) => Promise<Regression>, start: Model): Promise<Regression> {
  let top = await refit(start);
  for (const [name, step] of [
    ["noiseVariance", NOISE_STEP],
    ["priorVariance", PRIOR_STEP],
  ] as const) {
    const { min, max } = settings.fields[name];
    const before = top;
    for (const factor of [10 ** step, 10 ** -step]) {
      for (let next = top.model[name] * factor; next >= min && next <= max; next *= factor) {
        const tried = await refit({ ...top.model, [name]: next });
        if (evidenceOf(tried) <= evidenceOf(top)) break;
        top = tried;
      }
      if (top !== before) break;
    }
  }
  return top;
}

/** Study 3's model with the degree and the two variances that have the most evidence. */
export async function fitTuned(library: Library, co2: Co2, trainEnd: number): Promise<Regression> {
  const refit = (model: Model) => fitted(library, co2, model, trainEnd);
  const byDegree: Regression[] = [];
  for (let degree = settings.fields.degree.max; degree >= 1; degree--) {
    byDegree.push(await tuneVariances(refit, { ...(byDegree.at(-1)?.model ?? settings.initial), degree }));
  }
  return best(byDegree, evidenceOf);
}

export async function outlookOf(
  library: Library,
  co2: Co2,
  { fit }: Regression,
  from: number,
  to: number,
): Promise<Outlook> {
  const { mean, sd, lower, upper } = await library.predict(fit, monthsOf(co2, from, to), { level: LEVEL });
  const { ppmScale } = co2;
  return {
    time: co2.year.subarray(from, to),
    mean: unscale(mean, ppmScale),
    sd: unscale(sd, { ...ppmScale, centre: 0 }),
    lower: unscale(lower, ppmScale),
    upper: unscale(upper, ppmScale),
  };
}
