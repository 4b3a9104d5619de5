import { Controls, format, Segments, Slider } from "../../kit/index.ts";
import { type Co2, monthName } from "./data.ts";
import { type Model, settings, shiftRange, trainingEnd } from "./model.ts";

const VIEWS = [
  { value: "test", label: "Test window" },
  { value: "later", label: "With later months" },
  { value: "whole", label: "Whole record" },
] as const;

function bind(name: keyof Model) {
  const { min, max } = settings.fields[name];
  return { min, max, value: settings.value[name], onChange: (value: number) => settings.update({ [name]: value }) };
}

export function TrainingEndControl({ co2 }: { co2: Co2 }) {
  const describe = (shift: number) => monthName(co2, trainingEnd(co2, { ...settings.value, shift }) - 1);
  return <Slider label="Training ends" {...bind("shift")} {...shiftRange(co2)} format={describe} />;
}

export function ModelControls({ co2 }: { co2: Co2 }) {
  const { view } = settings.value;
  const inYears = (period: number) => `${period} (${format.fixed(period * co2.yearScale.spread, 4)} yr)`;
  return (
    <Controls label="The model">
      <Segments label="Show" options={VIEWS} value={view} onChange={(next) => settings.update({ view: next })} />
      <Slider label="Degree" {...bind("degree")} />
      <Slider label="Harmonics" {...bind("harmonics")} />
      <Slider label="Period" step={0.00002} {...bind("period")} format={inYears} />
      <Slider label="Prior variance" log step={0.1} {...bind("priorVariance")} />
      <Slider label="Noise variance" log step={0.05} {...bind("noiseVariance")} />
      <TrainingEndControl co2={co2} />
      <button type="button" onClick={() => settings.update({ ...settings.initial, view })}>
        Reset the model
      </button>
    </Controls>
  );
}
