import { computed } from "@preact/signals";
import type { Note } from "credence";
import { queryOf, setQuery } from "./location.ts";

/** Raise it when a stored name or value changes its meaning, and keep reading the older ones. */
const LINK_VERSION = 1;

export interface Field<T> {
  initial: T;
  /** Undefined if the text is not a valid value. */
  parse(text: string): T | undefined;
}

export interface NumberField extends Field<number> {
  min: number;
  max: number;
}

export function numberField(initial: number, min: number, max: number, { integer = false } = {}): NumberField {
  const parse = (text: string) => {
    const value = text.trim() ? Number(text) : Number.NaN;
    return value >= min && value <= max && (!integer || Number.isInteger(value)) ? value : undefined;
  };
  return { initial, min, max, parse };
}

export function choiceField<const T extends string>(initial: NoInfer<T>, choices: readonly T[]): Field<T> {
  return { initial, parse: (text) => choices.find((choice) => choice === text) };
}

export function flagField(initial: boolean): Field<boolean> {
  return { initial, parse: (text) => (text === "true" || text === "false" ? text === "true" : undefined) };
}

type Fields = Record<string, Field<number | string | boolean>>;
type Values<F extends Fields> = { [Name in keyof F]: F[Name]["initial"] };

export interface Settings<F extends Fields> {
  fields: F;
  initial: Values<F>;
  readonly value: Values<F>;
  /** What in the link could not be used. */
  readonly notes: Note[];
  update(change: Partial<Values<F>>): void;
}

function parseQuery<F extends Fields>(query: string, fields: F): { value: Values<F>; notes: Note[] } {
  const given = new URLSearchParams(query);
  const notes: Note[] = [];
  if (Number(given.get("v")) > LINK_VERSION) {
    const message = "This link was made by a newer version of Credence, so some of its settings may be missing.";
    notes.push({ code: "newer-link", message });
  }
  const entries = Object.entries(fields).map(([name, { initial, parse }]) => {
    const text = given.get(name);
    const value = text === null ? initial : parse(text);
    if (value === undefined) {
      const message = `The link sets ${name} to “${text?.slice(0, 40)}”, which is not allowed, so ${initial} is used.`;
      notes.push({ code: "bad-setting", message });
    }
    return [name, value ?? initial];
  });
  return { value: Object.fromEntries(entries), notes };
}

/** A view's settings, kept in the URL fragment. Links hold every value, so they outlive a change of defaults. */
export function defineSettings<F extends Fields>(path: string, fields: F): Settings<F> {
  const query = computed(() => queryOf(path));
  const parsed = computed(() => parseQuery(query.value, fields));
  return {
    fields,
    initial: parseQuery("", fields).value,
    get value() {
      return parsed.value.value;
    },
    get notes() {
      return parsed.value.notes;
    },
    update(change) {
      const entries = Object.entries({ v: LINK_VERSION, ...parsed.peek().value, ...change });
      setQuery(path, String(new URLSearchParams(entries.map(([name, value]) => [name, String(value)]))));
    },
  };
}
