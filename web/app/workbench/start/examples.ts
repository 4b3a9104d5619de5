import { aboutDataset, type DatasetName, datasetBytes } from "../../kit/index.ts";
import type { Step } from "../navigation.ts";
import { newModel, newProject, type Project } from "../project/project.ts";

interface Example {
  dataset: DatasetName;
  question: string;
  kind: string;
  /** Explains column names that do not explain themselves. */
  key?: string;
  step: Step;
  settings: Partial<Project>;
}

export const EXAMPLES: Example[] = [
  {
    dataset: "penguins",
    question: "How heavy is a penguin?",
    kind: "A measurement",
    step: "model",
    settings: {
      models: [
        newModel("Flipper, species and sex", "body_mass_g ~ flipper_length_mm + species + sex"),
        newModel("Flipper alone", "body_mass_g ~ flipper_length_mm"),
      ],
    },
  },
  {
    dataset: "pima",
    question: "Who has diabetes?",
    kind: "Yes or no",
    key: "type says whether a woman has diabetes; glu is blood glucose, bp blood pressure, skin a skinfold's thickness, ped a score of family history, and npreg the number of pregnancies.",
    step: "model",
    settings: {
      models: [newModel("Four measurements", "type ~ glu + bmi + ped + npreg"), newModel("Everything", "type ~ .")],
    },
  },
  {
    dataset: "quine",
    question: "How many days of school does a child miss?",
    kind: "A count",
    key: "Eth is Aboriginal (A) or not (N); Age runs from primary school (F0) to the third form (F3); Lrn is the study's grading as an average (AL) or slow (SL) learner.",
    step: "model",
    settings: {
      models: [
        newModel("Negative binomial", "Days ~ Eth + Sex + Age + Lrn", { family: "negbinomial" }),
        newModel("Poisson", "Days ~ Eth + Sex + Age + Lrn", { family: "poisson" }),
      ],
    },
  },
  {
    dataset: "insurance",
    question: "How often do drivers claim?",
    kind: "A rate",
    key: "Group is the car's engine size and Age the driver's age, each in four bands from the lowest; Holders counts the policies.",
    step: "model",
    settings: {
      models: [
        newModel("Claims per holder", "Claims ~ factor(District) + Group + Age + offset(log(Holders))", {
          family: "poisson",
        }),
      ],
    },
  },
  {
    dataset: "air_passengers",
    question: "How many people will fly next year?",
    kind: "A forecast",
    step: "forecast",
    settings: { forecast: { time: "month", value: "passengers" } },
  },
];

export const exampleNamed = (name: string | undefined): Example | undefined =>
  EXAMPLES.find(({ dataset }) => dataset === name);

export async function exampleContent({ dataset }: Example): Promise<Blob> {
  return new Blob([(await datasetBytes(dataset)) as Uint8Array<ArrayBuffer>]);
}

export async function exampleProject(example: Example): Promise<Project> {
  const { dataset, settings } = example;
  const data = { name: `${dataset}.npz`, example: dataset, reading: {}, content: await exampleContent(example) };
  return { ...newProject(data), name: aboutDataset(dataset).title, ...settings };
}
