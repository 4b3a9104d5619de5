import type { Diagnostics, Evidence, ImportanceSample, Progress, Score } from "credence";
import type { Library } from "../../kit/index.ts";
import type { Iris } from "../iris/data.ts";
import { best, logSteps } from "../shared/columns.ts";
import { formulaOf, isScaled, optionsOf, PROPOSAL_NAMES, type Sampler, settings } from "./settings.ts";

const PLOTTED_DRAWS = 1000;
const CONVERGENCE_STEPS = 9;
/** A class could flip with another seed if even odds lie within this many Monte Carlo errors. */
export const FLIP_ERRORS = 2;

export interface Flower {
  number: number;
  species: string;
  probability: number;
  error: number;
  isVersicolor: boolean;
  isCalledVersicolor: boolean;
  couldFlip: boolean;
}

/** One run of the sampler, and what it predicts for the test flowers. */
export interface Run {
  sampler: Sampler;
  diagnostics: Diagnostics;
  evidence: Evidence;
  flowers: Flower[];
  score: Score;
}

export interface Details {
  run: Run;
  /** Every proposal at its natural scale, and the reader's if that is scaled. */
  rivals: Run[];
  firstDraws: ImportanceSample;
  /** The same run, stopped early. */
  shorter: Run[];
  /** The test flower nearest to even odds, by its place in `flowers`. */
  closest: number;
  linear: Run;
  quadratic: Run;
}

export async function sample(library: Library, iris: Iris, sampler: Sampler): Promise<Run> {
  const trial = await library.fitAndTest(iris.train, formulaOf(sampler), optionsOf(sampler), iris.test, [iris.test]);
  const { mean, mcse } = trial.prediction;
  const flowers = iris.testSpecies.map((species, row) => {
    const [probability, error] = [mean[row] as number, mcse[row] as number];
    return {
      number: row + 1,
      species,
      probability,
      error,
      isVersicolor: species === "versicolor",
      isCalledVersicolor: probability > 0.5,
      couldFlip: Math.abs(probability - 0.5) <= FLIP_ERRORS * error,
    };
  });
  return {
    sampler,
    diagnostics: trial.diagnostics,
    evidence: trial.evidence,
    flowers,
    score: trial.scores[0] as Score,
  };
}

export async function findDetails(
  library: Library,
  iris: Iris,
  run: Run,
  report?: (progress: Progress) => void,
): Promise<Details> {
  const { sampler } = run;
  const series = async (stage: string, changes: Partial<Sampler>[]) => {
    const runs: Run[] = [];
    for (const change of changes) {
      report?.({ stage, fraction: runs.length / changes.length });
      const changed = { ...sampler, ...change };
      const isSame = JSON.stringify(optionsOf(changed)) === JSON.stringify(optionsOf(sampler));
      runs.push(isSame && changed.quadratic === sampler.quadratic ? run : await sample(library, iris, changed));
    }
    return runs;
  };

  const natural = PROPOSAL_NAMES.map((proposal) => ({ proposal, scale: 1 }));
  const rivals = await series("Comparing the proposals", isScaled(sampler) ? [...natural, {}] : natural);
  const lengths = logSteps(settings.fields.draws.min, sampler.draws, CONVERGENCE_STEPS).map(Math.round);
  const shorter = await series(
    "Following the estimate",
    [...new Set(lengths)].map((draws) => ({ draws })),
  );
  // Each model is judged with a proposal that works, whatever the reader is trying out.
  const sound = { proposal: "fitted", draws: Math.max(sampler.draws, settings.initial.draws) } as const;
  const models = [false, true].map((quadratic) => ({ ...sound, quadratic }));
  const [linear, quadratic] = (await series("Comparing the models", models)) as [Run, Run];

  const start = { ...sampler, draws: Math.min(sampler.draws, PLOTTED_DRAWS) };
  const firstDraws = await library.importanceSample(await library.fit(iris.train, formulaOf(start), optionsOf(start)));
  const closest = best(run.flowers, ({ probability }) => -Math.abs(probability - 0.5)).number - 1;
  return { run, rivals, firstDraws, shorter, closest, linear, quadratic };
}
