import type { FitSettings } from "credence";
import { choiceField, defineSettings, flagField, numberField } from "../../kit/index.ts";
import { irisModel, LINEAR, QUADRATIC } from "../iris/model.tsx";

export const PROPOSALS = {
  prior: "Prior",
  laplace: "Laplace Gaussian",
  student: "Student-t",
  fitted: "Fitted Student-t",
} as const;

export type ProposalName = keyof typeof PROPOSALS;
export const PROPOSAL_NAMES = Object.keys(PROPOSALS) as ProposalName[];

const weightField = (initial: number) => numberField(initial, 0, 8, { integer: true });

export const settings = defineSettings("sampling", {
  proposal: choiceField("fitted", PROPOSAL_NAMES),
  scale: numberField(1, 0.1, 10),
  draws: numberField(5000, 100, 1_000_000, { integer: true }),
  seed: numberField(1, 0, 2 ** 32 - 1, { integer: true }),
  quadratic: flagField(false),
  across: weightField(3),
  up: weightField(4),
});

/** What decides a run of the sampler. */
export type Sampler = Omit<typeof settings.value, "across" | "up">;

export const formulaOf = ({ quadratic }: Sampler): string => (quadratic ? QUADRATIC : LINEAR);

export function optionsOf({ proposal, scale, draws, seed }: Sampler): FitSettings {
  const fixed = proposal === "fitted" ? {} : { proposal: { kind: proposal, scale } };
  return { ...irisModel(1), method: "importance", draws, seed, ...fixed };
}

/** The fitted proposal finds its own scale. */
export const isScaled = ({ proposal, scale }: Sampler): boolean => proposal !== "fitted" && scale !== 1;

export const nameOf = (sampler: Sampler): string =>
  PROPOSALS[sampler.proposal] + (isScaled(sampler) ? ` × ${sampler.scale}` : "");
