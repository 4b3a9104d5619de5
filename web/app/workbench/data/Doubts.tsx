import type { Column, FileTable, ReadSettings } from "credence";
import { format } from "../../kit/index.ts";
import { withEntry } from "../project/records.ts";
import { some } from "../sections/words.ts";
import { type Correctable, codesOf, withCodes, withRealValue } from "./corrections.ts";

interface Doubt {
  message: string;
  columns: string[];
  choices: { label: string; settings: ReadSettings }[];
}

const MOST_SHOWN = 6;

function strayDoubt({ name, strayCells = [], strayFrom: type }: Column, settings: ReadSettings): Doubt {
  const cells = strayCells.slice(0, 3).map(({ row, text }) => `“${text}” in row ${format.count(row + 1)}`);
  const named = format.list(strayCells.length > cells.length ? [...cells, "others"] : cells);
  const typed = (type: Column["strayFrom"] | "category") => ({
    ...settings,
    types: withEntry(settings.types, name, type),
  });
  return {
    message: `${name} holds ${type}s, apart from ${named}. For now it is read as categories.`,
    columns: [name],
    choices: [
      { label: "Treat as missing", settings: typed(type) },
      { label: "Keep as categories", settings: typed("category") },
    ],
  };
}

export function doubtsOf({ reading, columns }: FileTable, settings: ReadSettings): Doubt[] {
  const names = columns.map(({ name }) => name);
  const questions = reading.questions.map((question) => ({
    ...question,
    // The library names its option in brackets. Here the buttons stand for it.
    message: question.message.replace(/ \((?:dateOrder|decimal|types|firstYear|notMissing|totals)\)(?=[;.])/, ""),
    choices: question.choices.map(({ label, settings: answer }) => ({ label, settings: { ...settings, ...answer } })),
  }));
  const codes = reading.suspectedMissing
    .filter(({ columns }) => columns.some((name) => codesOf(settings, name)?.length !== 0))
    .map(({ value, count, columns }) => ({
      message: `${format.significant(value, 10)} appears ${format.plural(count, "time")} in ${some(columns)}, and looks like a code for a missing value. For now it is read as a number.`,
      columns,
      choices: [
        { label: "Treat as missing", settings: withCodes(settings, names, columns, (codes) => [...codes, value]) },
        { label: "Keep as a number", settings: withRealValue(settings, columns, value) },
      ],
    }));
  const strays = columns.filter(({ strayFrom }) => strayFrom).map((column) => strayDoubt(column, settings));
  return [...questions, ...strays, ...codes];
}

/** What the file left open, each with its answers. `only` narrows it to the columns that a model uses. */
export function Doubts({ table, settings, onChange, only }: Correctable & { table: FileTable; only?: string[] }) {
  const doubts = doubtsOf(table, settings).filter(
    ({ columns }) => !only || columns.length === 0 || columns.some((name) => only.includes(name)),
  );
  if (doubts.length === 0) return null;
  return (
    <ul class="notes doubts" aria-label="Questions about the file">
      {doubts.slice(0, MOST_SHOWN).map(({ message, choices }) => (
        <li key={message}>
          <span>{message}</span>
          <div class="buttons">
            {choices.map(({ label, settings }) => (
              <button key={label} type="button" onClick={() => onChange(settings)}>
                {label}
              </button>
            ))}
          </div>
        </li>
      ))}
      {doubts.length > MOST_SHOWN && (
        <li>{format.count(doubts.length - MOST_SHOWN)} more will appear as you answer these.</li>
      )}
    </ul>
  );
}
