import { useState } from "preact/hooks";
import {
  DataTable,
  FileDrop,
  format,
  NumberInput,
  Section,
  Segments,
  Select,
  TaskStatus,
  useAction,
} from "../../kit/index.ts";
import { MOST_SCENARIOS, type Scenario } from "../settings.ts";
import { type Input, type Plan, scenarioFrom, typedFor, untypedValue, type Value, withValue } from "./future.ts";
import { timeName } from "./words.ts";

const STEPS_ON_A_PAGE = 7;

interface CellProps {
  input: Input;
  label: string;
  typed: Value | undefined;
  /** What holds while nothing is typed. */
  untyped: Value;
  onChange(value: Value | undefined): void;
}

function Cell({ input: { levels }, label, typed, untyped, onChange }: CellProps) {
  if (levels) {
    const options = [
      { value: undefined, label: `(${untyped})` },
      ...levels.map((level) => ({ value: level, label: level })),
    ];
    return <Select<Value | undefined> label={label} value={typed} options={options} onChange={onChange} />;
  }
  const placeholder = String(typeof untyped === "number" ? Number(untyped.toPrecision(6)) : untyped);
  return (
    <NumberInput
      label={label}
      value={typed === undefined ? typed : Number(typed)}
      placeholder={placeholder}
      onChange={onChange}
    />
  );
}

function Grid({
  plan: { steps, timeName: heading, inputs },
  scenario,
  onChange,
}: {
  plan: Plan;
  scenario: Scenario;
  onChange(next: Scenario): void;
}) {
  // The first row is for every step, and so has no time.
  const rowName = (time: number | undefined) => (time === undefined ? "Every step" : timeName(steps, time));
  const columns = inputs.map((input) => {
    const typed = typedFor(scenario, input.name);
    const usual = input.given.some((value) => value !== undefined) ? "as in the table" : input.last;
    const cell = (time: number | undefined, row: number) => (
      <Cell
        key={time}
        input={input}
        label={`${input.name}, ${rowName(time)}`}
        typed={typed.get(time)}
        untyped={row === 0 ? usual : untypedValue(input, row - 1, typed.get(undefined))}
        onChange={(value) => onChange(withValue(scenario, input.name, time, value))}
      />
    );
    return { header: input.name, text: true, cell };
  });
  return (
    <div class="editable scenarios">
      <DataTable
        caption="Future values"
        rows={[undefined, ...steps.time]}
        pageSize={STEPS_ON_A_PAGE + 1}
        stacks={false}
        columns={[{ header: heading, text: true, cell: rowName }, ...columns]}
      />
    </div>
  );
}

interface Props {
  plan: Plan;
  scenarios: Scenario[];
  onChange(scenarios: Scenario[]): void;
}

export function FutureValues({ plan, scenarios, onChange }: Props) {
  const [wanted, setShown] = useState(0);
  const shown = Math.min(wanted, scenarios.length - 1);
  const scenario = scenarios[shown] as Scenario;
  const loading = useAction<void>();
  const add = (added: Scenario) => {
    onChange([...scenarios, added]);
    setShown(scenarios.length);
  };
  const load = (file: File) =>
    loading.run(async (library) => {
      const loaded = scenarioFrom(await library.readBlob(file, { name: file.name }), plan);
      // What was typed is never written over.
      if (scenario.length > 0) add(loaded);
      else onChange(scenarios.with(shown, loaded));
    });
  const hasRoom = scenarios.length < MOST_SCENARIOS;
  if (plan.inputs.length === 0) return null;
  return (
    <Section title={`What will ${format.list(plan.inputs.map(({ name }) => name))} be?`}>
      <p>
        An empty box takes the value shown in it: the one in your table’s row for that time, or else the last one known.
        Add a scenario to compare two plans.
      </p>
      {scenarios.length > 1 && (
        <Segments
          label="Scenario to edit"
          options={scenarios.map((_, value) => ({ value, label: `Scenario ${value + 1}` }))}
          value={shown}
          onChange={setShown}
        />
      )}
      <Grid key={shown} plan={plan} scenario={scenario} onChange={(next) => onChange(scenarios.with(shown, next))} />
      <div class="downloads">
        <button type="button" disabled={!hasRoom} onClick={() => add(scenario)}>
          Add a scenario
        </button>
        {scenarios.length > 1 && (
          <button type="button" onClick={() => onChange(scenarios.toSpliced(shown, 1))}>
            Remove scenario {shown + 1}
          </button>
        )}
      </div>
      {(hasRoom || scenario.length === 0) && (
        <FileDrop
          label="Load future values from a file"
          hint={`It needs the predictors’ columns, and either “${plan.timeName}” or a row for each step.`}
          onFile={load}
        />
      )}
      <TaskStatus task={loading} />
    </Section>
  );
}
