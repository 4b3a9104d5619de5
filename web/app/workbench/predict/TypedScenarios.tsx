import { Answer, useTask } from "../../kit/index.ts";
import { inputsOf, predictRows, scenarioTable } from "../analysis/prediction.ts";
import { Result } from "../parts/Result.tsx";
import { update } from "../project/workspace.ts";
import { predictionSentence, ScenarioFigure } from "../sections/PredictionTable.tsx";
import { Outcome, type PredictProps } from "./Outcome.tsx";
import { Scenarios } from "./Scenarios.tsx";

const TYPICAL_CASE = [{}];

export function TypedScenarios({ project, fitted }: PredictProps) {
  const scenarios = project.scenarios.length > 0 ? project.scenarios : TYPICAL_CASE;
  const task = useTask(
    (library) => predictRows(library, fitted, scenarioTable(fitted, scenarios), project.level),
    [fitted, scenarios, project.level],
  );
  const lead =
    scenarios.length > 1
      ? "In scenario 1,"
      : Object.keys(scenarios[0] ?? {}).length > 0
        ? "In this scenario,"
        : "For a typical case,";
  return (
    <>
      <Result task={task}>{(predicted) => <Answer>{predictionSentence(predicted, lead, 0)}</Answer>}</Result>
      <Scenarios inputs={inputsOf(fitted)} scenarios={scenarios} onChange={(next) => update({ scenarios: next })} />
      {task.value && !task.error && (
        <>
          {task.value.inputs.rowCount > 1 && <ScenarioFigure predicted={task.value} />}
          <Outcome project={project} predicted={task.value} rowTitle="Scenario" />
        </>
      )}
    </>
  );
}
