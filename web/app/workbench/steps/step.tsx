import type { ComponentChildren } from "preact";
import { Answer, type Task, useTask } from "../../kit/index.ts";
import { type Dataset, type Fitted, fitModel } from "../analysis/results.ts";
import { ModelChoice } from "../model/ModelList.tsx";
import { goTo } from "../navigation.ts";
import { activeModel, type Project, projectName } from "../project/project.ts";

/** What every step after the first is given. */
export interface StepProps {
  project: Project;
  dataset: Dataset;
}

export function useFit({ project, dataset }: StepProps): Task<Fitted> {
  const model = activeModel(project);
  return useTask(model.formula.trim() ? (library) => fitModel(library, dataset, model) : undefined, [
    dataset,
    model.formula,
    model.options,
  ]);
}

/** Begins the names of exported files. */
export const titleOf = (project: Project): string =>
  `${projectName(project)} ${project.models.length > 1 ? activeModel(project).name : ""}`;

/** The frame of a step that is about the selected model. */
export function AboutModel({
  project,
  question,
  children,
}: {
  project: Project;
  question: string;
  children: ComponentChildren;
}) {
  const { formula } = activeModel(project);
  return (
    <>
      <h1>{question}</h1>
      <div class="subject">
        <ModelChoice project={project} />
        <code>{formula}</code>
      </div>
      {formula.trim() ? (
        <div key={project.activeModel}>{children}</div>
      ) : (
        <>
          <Answer>There is no model yet.</Answer>
          <button type="button" class="primary" onClick={() => goTo("model")}>
            Build a model
          </button>
        </>
      )}
    </>
  );
}
