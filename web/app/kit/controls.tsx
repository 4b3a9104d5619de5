import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { significant } from "./format.ts";
import { useIsStatic } from "./static.ts";
import { type Bounds, readNumber } from "./typed-number.ts";

interface Input<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

/** A panel of controls. A static rendering leaves it out. */
export function Controls({ label, children }: { label: string; children: ComponentChildren }) {
  if (useIsStatic()) return null;
  return (
    <fieldset class="controls" aria-label={label}>
      {children}
    </fieldset>
  );
}

interface SliderProps extends Input<number> {
  min: number;
  max: number;
  /** On a log slider, in powers of ten. */
  step?: number;
  log?: boolean;
  disabled?: boolean;
  format?(value: number): string;
}

export function Slider({ label, value, onChange, min, max, log, step = log ? 0.02 : 1, ...rest }: SliderProps) {
  const { format, disabled } = rest;
  const id = useId();
  const position = (of: number) => (log ? Math.log10(of) : of);
  const valueAt = (at: number) => Math.min(max, Math.max(min, log ? Number((10 ** at).toPrecision(3)) : at));
  const text = format?.(value) ?? significant(value, 6);
  return (
    <div class="control slider">
      <label for={id}>{label}</label>
      <b aria-hidden="true">{text}</b>
      <input
        id={id}
        type="range"
        min={position(min)}
        max={position(max)}
        step={step}
        disabled={disabled}
        value={position(value)}
        aria-valuetext={text}
        onInput={(event) => onChange(valueAt(event.currentTarget.valueAsNumber))}
      />
    </div>
  );
}

interface ChoiceProps<T> extends Input<T> {
  options: readonly { value: T; label: string }[];
}

export function Select<T>({ label, value, onChange, options }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex((option) => option.value === value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.value as T)}
      >
        {options.map((option, index) => (
          <option key={option.label} value={index}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A choice among a few short options, all in view. */
export function Segments<T>({ label, value, onChange, options }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="control segments">
      <legend>{label}</legend>
      {options.map((option) => (
        <label key={option.label}>
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </fieldset>
  );
}

export function Toggle({ label, value, onChange }: Input<boolean>) {
  return (
    <label class="control toggle">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface NumberProps extends Input<number | undefined>, Bounds {
  /** What an empty box means. Without it a number is required. */
  placeholder?: string;
}

interface Draft {
  text: string;
  problem: string;
  /** What was passed on for this text, and what was in force before the typing began. */
  value: number | undefined;
  before: number | undefined;
}

const ARROW_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** Passes on numbers as they are typed. Text that is not valid undoes the typing, so no half of a number stays in force. */
export function NumberInput({ label, value, onChange, placeholder, ...bounds }: NumberProps) {
  const id = useId();
  const [draft, setDraft] = useState<Draft>();
  const typed = draft?.value === value || draft?.text === "" ? draft : undefined;
  const type = (text: string) => {
    const before = typed ? typed.before : value;
    const read = text.trim() || placeholder === undefined ? readNumber(text, bounds) : undefined;
    const [next, problem] = typeof read === "string" ? [before, read] : [read, ""];
    setDraft({ text, problem, value: next, before });
    if (next !== value) onChange(next);
  };
  const step = (event: KeyboardEvent) => {
    const by = ARROW_STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    const text = String(Number(((value ?? (Number(placeholder) || 0)) + by).toPrecision(15)));
    if (typeof readNumber(text, bounds) === "number") type(text);
  };
  // A phone's keypad for numbers has no minus.
  const isUnsigned = bounds.positive || (bounds.min ?? -1) >= 0;
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        role="spinbutton"
        inputMode={isUnsigned ? "decimal" : undefined}
        autocomplete="off"
        placeholder={placeholder}
        value={typed?.text ?? value ?? ""}
        aria-valuenow={value}
        aria-invalid={Boolean(typed?.problem)}
        aria-describedby={`${id}-problem`}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={step}
        onBlur={() => typed?.problem || setDraft(undefined)}
      />
      <small id={`${id}-problem`} class="problem">
        {typed?.problem && `${typed.problem}${value === undefined ? "" : ` Until then, ${value} is used.`}`}
      </small>
    </div>
  );
}
