import type { FileTable, ReadSettings } from "credence";
import { Controls, NumberInput, Select } from "../../kit/index.ts";
import { optionsOf } from "../../kit/options.ts";
import { MOST_SKIPPED } from "../project/project.ts";
import type { Correctable } from "./corrections.ts";

const options = <const T,>(...pairs: [T, string][]) => pairs.map(([value, label]) => ({ value, label }));

const SEPARATORS = options<string>(
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  [" ", "Spaces"],
  ["|", "Vertical bar"],
  [":", "Colon"],
);
const UNKNOWN = { value: undefined, label: "Not yet known" };
const DECIMALS = options([".", "Point (1.5)"], [",", "Comma (1,5)"]);
const HEADERS = options([true, "Column names"], [false, "Data"]);
const DATE_ORDERS = options(
  [undefined, "As the cells show"],
  ["day-first", "Day first"],
  ["month-first", "Month first"],
);
const TOTALS = options([undefined, "Leave out clear ones"], ["drop", "Leave out all"], ["keep", "Keep as data"]);
const ENCODINGS = [
  "utf-8",
  "utf-16le",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "macintosh",
  "shift_jis",
  "euc-kr",
  "gb18030",
  "big5",
];

/** These have types of their own, and the second kind an encoding too. */
const TYPED_FORMATS = ["npz", "parquet"];
const LABELLED_FORMATS = ["spss", "stata", "sas"];

/** What `ReadingControls` offers for a file, if anything. */
export function correctionsOffered(table: FileTable | undefined): string | undefined {
  const format = table?.reading.format ?? "text";
  if (TYPED_FORMATS.includes(format)) return undefined;
  return LABELLED_FORMATS.includes(format) ? "the encoding" : "the separator, decimal mark, header, totals or sheet";
}

/** How the file is read. `table` is absent when no reading of it has succeeded. */
export function ReadingControls({ table, settings, onChange }: Correctable & { table: FileTable | undefined }) {
  const shown = { ...table?.reading, ...settings };
  const { format = "text", sheets = [], encoding = "utf-8" } = shown;
  const set = (change: ReadSettings) => onChange({ ...settings, ...change });
  // Where the table starts belongs to one sheet. Corrections that name columns apply wherever the names recur.
  const { header: _header, skip: _skip, headerRows: _headerRows, ...forAnySheet } = settings;
  if (TYPED_FORMATS.includes(format)) return null;
  if (LABELLED_FORMATS.includes(format))
    return (
      <Controls label="How the file is read">
        <Select
          label="Encoding"
          value={settings.encoding}
          options={[{ value: undefined, label: "As the file says" }, ...optionsOf(ENCODINGS)]}
          onChange={(encoding) => set({ encoding })}
        />
      </Controls>
    );
  return (
    <Controls label="How the file is read">
      {sheets.length > 0 && (
        <Select
          label="Sheet"
          value={shown.sheet}
          options={optionsOf(sheets)}
          onChange={(sheet) => onChange({ ...forAnySheet, sheet })}
        />
      )}
      {format === "text" && (
        <Select
          label="Separator"
          value={shown.delimiter}
          options={table || shown.delimiter ? SEPARATORS : [UNKNOWN, ...SEPARATORS]}
          onChange={(delimiter) => set({ delimiter })}
        />
      )}
      <Select
        label="Decimal mark"
        value={shown.decimal ?? "."}
        options={DECIMALS}
        onChange={(decimal) => set({ decimal })}
      />
      <Select
        label="The first row holds"
        value={shown.header}
        options={shown.header === undefined ? [UNKNOWN, ...HEADERS] : HEADERS}
        onChange={(header) => set({ header })}
      />
      <NumberInput
        label="Rows to skip above it"
        value={settings.skip}
        placeholder={String(table?.reading.skip ?? 0)}
        min={0}
        max={MOST_SKIPPED}
        integer
        onChange={(skip) => set({ skip })}
      />
      <NumberInput
        label="Rows in the header"
        value={settings.headerRows}
        placeholder={String(table?.conventions?.headerRows ?? 1)}
        min={1}
        max={100}
        integer
        onChange={(headerRows) => set({ headerRows })}
      />
      <Select label="Rows of totals" value={settings.totals} options={TOTALS} onChange={(totals) => set({ totals })} />
      <Select
        label="Dates such as 01/02/2024"
        value={settings.dateOrder}
        options={DATE_ORDERS}
        onChange={(dateOrder) => set({ dateOrder })}
      />
      {format === "text" && (
        <Select
          label="Encoding"
          value={encoding}
          options={optionsOf([...new Set([...ENCODINGS, encoding])])}
          onChange={(encoding) => set({ encoding })}
        />
      )}
    </Controls>
  );
}
