import { FORECAST_LIMITS, type Table } from "credence";
import { useMemo, useState } from "preact/hooks";
import { Controls, NumberInput, Select, Toggle } from "../../kit/index.ts";
import { levelOptions } from "../../kit/options.ts";
import {
  completeSettings,
  type ForecastSettings,
  parseForecastSettings,
  seriesColumns,
  valueColumns,
} from "../settings.ts";
import { timeColumns } from "./time-columns.ts";

export interface SeriesProps {
  table: Table;
  settings: ForecastSettings;
  onChange(next: ForecastSettings): void;
}

const SEASONS = [
  { value: "calendar", label: "From the calendar" },
  { value: "given", label: "Of a given length" },
  { value: "none", label: "None" },
] as const;

const PERIODS = [
  { value: undefined, label: "No" },
  { value: "day", label: "By day" },
  { value: "week", label: "By week" },
  { value: "month", label: "By month" },
] as const;

function columnOptions(columns: { name: string }[], chosen: string | undefined) {
  const options = columns.map(({ name }) => ({ value: name as string | undefined, label: name }));
  return chosen === undefined ? [{ value: undefined, label: "Choose a column" }, ...options] : options;
}

export function changeOf({ table, settings, onChange }: SeriesProps) {
  const current = completeSettings(table, settings);
  const { time, value } = current;
  // The columns are stored with any change, so that a saved project never depends on a guess.
  const change = (next: Record<string, unknown>) =>
    onChange(parseForecastSettings({ ...settings, time, value, ...next }));
  return { current, change };
}

export function SeriesControls(props: SeriesProps) {
  const { table } = props;
  const { current, change } = changeOf(props);
  const { time, value, horizon, period, level, by, per, allowNegative } = current;
  const [wantsPeriod, setWantsPeriod] = useState(false);
  const season = period === "none" ? period : period !== undefined || wantsPeriod ? "given" : "calendar";
  const chooseSeason = (next: typeof season) => {
    setWantsPeriod(next === "given");
    change({ period: next === "none" ? next : undefined });
  };
  const timeIsNumber = table.columns.some(({ name, type }) => name === time && type === "number");
  const values = table.columns.find(({ name }) => name === value)?.values;
  const isEverNegative = useMemo(() => values?.some((cell) => cell < 0), [values]);
  const splitters = seriesColumns(table, current);
  return (
    <Controls label="The series">
      <Select
        label="Time"
        options={columnOptions(timeColumns(table), time)}
        value={time}
        onChange={(next) => change({ time: next })}
      />
      <Select
        label="Value"
        options={columnOptions(valueColumns(table, time), value)}
        value={value}
        onChange={(next) => change({ value: next })}
      />
      {splitters.length > 0 && (
        <Select
          label="One series for each"
          options={[
            { value: undefined, label: "Just one series" },
            ...splitters.map(({ name }) => ({ value: name, label: name })),
          ]}
          value={by}
          onChange={(next) => change({ by: next })}
        />
      )}
      <Select label="Add rows up" options={PERIODS} value={per} onChange={(next) => change({ per: next })} />
      <NumberInput
        label="Steps ahead"
        integer
        min={1}
        max={FORECAST_LIMITS.horizon}
        value={horizon}
        onChange={(next) => change({ horizon: next })}
      />
      <Select label="Band" options={levelOptions(level)} value={level} onChange={(next) => change({ level: next })} />
      <Select label="Season" options={SEASONS} value={season} onChange={chooseSeason} />
      {season === "given" && (
        <NumberInput
          label={`Period, in ${timeIsNumber ? `units of ${time}` : "steps"}`}
          placeholder="such as 12"
          positive
          value={period === "none" ? undefined : period}
          onChange={(next) => {
            setWantsPeriod(true);
            change({ period: next });
          }}
        />
      )}
      {!isEverNegative && (
        <Toggle
          label="Allow negative values"
          value={allowNegative ?? false}
          onChange={(next) => change({ allowNegative: next || undefined })}
        />
      )}
    </Controls>
  );
}
