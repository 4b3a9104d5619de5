import type { Note } from "../../types/common.ts";
import type { Column, Question, SuspectedCode } from "../../types/table.ts";
import { counted, listed, quoted } from "../wording.ts";
import type { TypedColumn } from "./column.ts";
import { numberAsDate, parseDate } from "./dates.ts";
import type { Row } from "./head.ts";
import { parseNumber, unitOf } from "./numbers.ts";

const isoDay = (time: number): string => new Date(time).toJSON()?.slice(0, 10) ?? "no date";

function choicesFor(code: Question["code"], example: string): Question["choices"] {
  if (code === "ambiguous-dates")
    return (["day-first", "month-first"] as const).map((dateOrder) => ({
      label: `${isoDay(parseDate(example, dateOrder))} (${dateOrder.replace("-", " ")})`,
      settings: { dateOrder },
    }));
  return ([".", ","] as const).map((decimal) => ({
    label: `${parseNumber(example, decimal, unitOf(example))} (decimal ${decimal === "." ? "point" : "comma"})`,
    settings: { decimal },
  }));
}

/** One question for each kind of doubt, however many columns share it. */
export function columnQuestions(typed: readonly TypedColumn[]): Question[] {
  const topics = {
    "ambiguous-dates": "order of day and month (dateOrder)",
    "ambiguous-decimal": "decimal mark (decimal)",
  };
  return (["ambiguous-dates", "ambiguous-decimal"] as const).flatMap((code) => {
    const doubtful = typed.filter(({ doubt }) => doubt?.code === code);
    const example = doubtful[0]?.doubt?.example;
    if (example === undefined) return [];
    const columns = doubtful.map(({ column }) => column.name);
    const choices = choicesFor(code, example);
    const readings = choices.map(({ label }) => label).join(" or ");
    const message = `${quoted(example)} is ambiguous: it could be ${readings}. Choose the ${topics[code]}; until then, ${listed(columns)} ${columns.length > 1 ? "stay" : "stays"} text.`;
    return [{ code, message, columns, choices }];
  });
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
  if (type !== "number" || !/dat(?:e|um)|month|day/i.test(name)) return [];
  const first = values.find((value) => !Number.isNaN(value));
  const couldBeDate = (value: number) =>
    !(value < 10_000) && (Number.isNaN(value) || numberAsDate(`${value}`) < Date.UTC(2100));
  if (first === undefined || !values.subarray(0, 1000).every(couldBeDate)) return [];
  const message = `The column ${quoted(name)} was read as numbers. If ${first} stands for the date ${isoDay(numberAsDate(`${first}`))}, set the column's type to date.`;
  return [{ code: "dates-as-numbers", message }];
}
