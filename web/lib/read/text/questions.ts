import type { Note } from "../../types/common.ts";
import type { Column, Question, ReadSettings, SuspectedCode } from "../../types/table.ts";
import { counted, listed, quoted } from "../wording.ts";
import type { TypedColumn } from "./column.ts";
import { numberAsDate, parseDate } from "./dates.ts";
import type { Row } from "./head.ts";
import type { Doubt } from "./interpret.ts";
import { parseNumber, unitOf } from "./numbers.ts";

const isoDay = (time: number): string => new Date(time).toJSON()?.slice(0, 10) ?? "no date";

/** The columns that share a doubt, with the first one's example. */
interface SharedDoubt extends Doubt {
  columns: string[];
  /** The first of them. */
  column: Column;
}

type Asked = Pick<Question, "message" | "choices">;

/** A setting by column, with one value for these columns. */
function forEach<Value>(
  columns: string[],
  value: Value,
  before?: Readonly<Record<string, Value>>,
): Record<string, Value> {
  return { ...before, ...Object.fromEntries(columns.map((name) => [name, value])) };
}

function eitherOr({ example, columns }: SharedDoubt, topic: string, choices: Question["choices"]): Asked {
  const readings = choices.map(({ label }) => label).join(" or ");
  const message = `${quoted(example)} is ambiguous: it could be ${readings}. Choose the ${topic}; until then, ${listed(columns)} ${columns.length > 1 ? "stay" : "stays"} text.`;
  return { message, choices };
}

const ASK: Record<Doubt["code"], (doubt: SharedDoubt, settings: ReadSettings) => Asked> = {
  "ambiguous-dates": (doubt) =>
    eitherOr(
      doubt,
      "order of day and month (dateOrder)",
      (["day-first", "month-first"] as const).map((dateOrder) => ({
        label: `${isoDay(parseDate(doubt.example, dateOrder))} (${dateOrder.replace("-", " ")})`,
        settings: { dateOrder },
      })),
    ),
  "ambiguous-decimal": (doubt) =>
    eitherOr(
      doubt,
      "decimal mark (decimal)",
      ([".", ","] as const).map((decimal) => ({
        label: `${parseNumber(doubt.example, decimal, unitOf(doubt.example))} (decimal ${decimal === "." ? "point" : "comma"})`,
        settings: { decimal },
      })),
    ),
  "ambiguous-lists": (doubt, { types }) =>
    eitherOr(doubt, "type (types)", [
      {
        label: `${doubt.example.replace(",", " and ")} (ticked answers)`,
        settings: { types: forEach(doubt.columns, "category", types) },
      },
      {
        label: `${doubt.example.replace(",", ".")} (a number)`,
        settings: { types: forEach(doubt.columns, "number", types) },
      },
    ]),
  "ambiguous-century": ({ columns, centuries = [] }, { firstYear }) => ({
    message: `The years in ${listed(columns)} have two digits. They were read as ${centuries[0].span}, but could be ${centuries[1].span} (firstYear).`,
    choices: centuries.map((century) => ({
      label: century.span,
      settings: { firstYear: forEach(columns, century.firstYear, firstYear) },
    })),
  }),
  "ambiguous-missing": ({ columns, column }, { notMissing }) => ({
    message: `In ${listed(columns)}, "NA" was read as ${column.levels?.includes("NA") ? "a level" : "missing"}. It could mean a missing value, or a level such as North America (notMissing).`,
    choices: [
      { label: "Treat as missing", settings: { notMissing: forEach(columns, [], notMissing) } },
      { label: "Keep as a level", settings: { notMissing: forEach(columns, ["NA"], notMissing) } },
    ],
  }),
  "ambiguous-unit": ({ columns, example }, { types }) => ({
    message: `In ${listed(columns)}, cells such as ${quoted(example)} have a unit, but the first file's had none. They are treated as missing until you say that the unit is the same (types).`,
    choices: [{ label: "The unit is the same", settings: { types: forEach(columns, "number", types) } }],
  }),
};

/** One question for each doubt, however many columns share it. */
export function columnQuestions(typed: readonly TypedColumn[], settings: ReadSettings): Question[] {
  const shared = new Map<string, SharedDoubt>();
  for (const { doubt, column } of typed) {
    if (!doubt) continue;
    const key = JSON.stringify([
      doubt.code,
      doubt.centuries,
      doubt.code === "ambiguous-missing" && column.levels?.includes("NA"),
    ]);
    if (!shared.has(key)) shared.set(key, { ...doubt, column, columns: [] });
    shared.get(key)?.columns.push(column.name);
  }
  return Array.from(shared.values(), (doubt) => ({
    code: doubt.code,
    columns: doubt.columns,
    ...ASK[doubt.code](doubt, settings),
  }));
}

export function totalsQuestion(count: number, label: string): Question {
  return {
    code: "ambiguous-totals",
    message: `${counted(count, "row")} with a label such as ${quoted(label)} ${count > 1 ? "do" : "does"} not add up from the other rows, and ${count > 1 ? "were" : "was"} read as data. Totals and subtotals should be left out (totals).`,
    columns: [],
    choices: [
      { label: "Leave out totals", settings: { totals: "drop" } },
      { label: "Keep as data", settings: { totals: "keep" } },
    ],
  };
}

export function headerQuestion(header: Row): Question {
  return {
    code: "ambiguous-header",
    message: `The first row (${quoted(header.cells.join(", "))}) was taken for column names, although it holds numbers. If it is data, turn the header off.`,
    columns: [],
    choices: [
      { label: "Column names", settings: { header: true } },
      { label: "Data", settings: { header: false } },
    ],
  };
}

export function suspectNote({ value, count, columns }: SuspectedCode): Note {
  const message = `${value} appears ${counted(count, "time")} in ${listed(columns)}, apart from the other values. If it stands for a missing value, add it to the missing codes.`;
  return { code: "suspected-missing", message };
}

/** A column named like a date that holds 45322 or 20240131. */
export function datesAsNumbersNote({ name, type, values }: Column): Note[] {
  if (type !== "number" || !/dat(?:e|um)|month|day|^time$|stamp/i.test(name)) return [];
  const first = values.find((value) => !Number.isNaN(value));
  const couldBeDate = (value: number) =>
    !(value < 10_000) && (Number.isNaN(value) || numberAsDate(`${value}`) < Date.UTC(2100));
  if (first === undefined || !values.subarray(0, 1000).every(couldBeDate)) return [];
  const message = `The column ${quoted(name)} was read as numbers. If ${first} stands for the date ${isoDay(numberAsDate(`${first}`))}, set the column's type to date.`;
  return [{ code: "dates-as-numbers", message }];
}
