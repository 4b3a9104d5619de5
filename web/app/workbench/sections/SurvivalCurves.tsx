import { useState } from "preact/hooks";
import { Controls, Section, Select, useTask } from "../../kit/index.ts";
import { Result } from "../../results/Result.tsx";
import { type Fitted, survivalOf } from "../analysis/results.ts";
import { clearestColumns } from "./coefficients.ts";
import { SurvivalFigure } from "./SurvivalFigure.tsx";

const ALL_ROWS = "";

/** The survival curves, split by a predictor of the reader's choice: at first, the one with the clearest link. */
export function SurvivalCurves({ fitted }: { fitted: Fitted }) {
  const columns = clearestColumns(fitted);
  const [chosen, choose] = useState<string>();
  const column = [...columns, ALL_ROWS].find((name) => name === chosen) ?? columns[0] ?? ALL_ROWS;
  const task = useTask(
    async (library) => ({ model: fitted.fit, survival: await survivalOf(library, fitted, column || undefined) }),
    [fitted, column],
  );
  const options = [{ value: ALL_ROWS, label: "Nothing" }, ...columns.map((value) => ({ value, label: value }))];
  return (
    <Section title="How long until the event?">
      {columns.length > 0 && (
        <Controls label="The survival curves">
          <Select label="Split by" value={column} options={options} onChange={choose} />
        </Controls>
      )}
      <Result task={task}>{(found) => <SurvivalFigure {...found} />}</Result>
    </Section>
  );
}
