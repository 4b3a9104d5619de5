import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-reader.js";
import { zipSync } from "fflate";
import readWorkbook, { type Sheet } from "read-excel-file/universal";
import type { Cell, DecimalMark, FileTable, ReadSettings } from "../types/table.ts";
import { damaged, unpack } from "./archive.ts";
import { checkShape, READ_LIMITS } from "./limits.ts";
import type { Pace } from "./pace.ts";
import { badOption } from "./settings.ts";
import { isAmbiguousNumber } from "./text/numbers.ts";
import { readText } from "./text/read-text.ts";
import { listed, quoted } from "./wording.ts";
import { formatCell } from "./write-csv.ts";

/** A sheet of notes, or a cover, is small beside the data. */
const SMALLEST_SHARE_OF_A_TABLE = 0.2;

/** Counts the cells of rows that have more than one, so that a column of prose does not pass for a table. */
function tableSize({ data }: Sheet): number {
  let size = 0;
  for (const row of data.slice(0, 1000)) {
    const filled = row.filter((cell) => cell !== null);
    size += filled.length > 1 || typeof filled[0] === "number" ? filled.length : 0.01 * filled.length;
  }
  return size;
}

function chooseSheet(sheets: Sheet[], wanted: ReadSettings["sheet"]): Sheet {
  const sizes = sheets.map(tableSize);
  const position = wanted ?? sizes.findIndex((size) => size >= SMALLEST_SHARE_OF_A_TABLE * Math.max(...sizes));
  const sheet = sheets.find(({ sheet: name }, i) => position === name || position === i);
  if (!sheet) throw badOption("sheet", `one of ${listed(sheets.map(({ sheet: name }) => name))}`, wanted);
  return sheet;
}

/** A time of day without a date, which Excel keeps as a time in the last days of 1899. */
const isClockTime = (cell: Cell): cell is Date => cell instanceof Date && cell.getUTCFullYear() === 1899;

function formatSheetNumber(value: number, mark: DecimalMark): string {
  // A fourth place keeps 1.234 from looking like thousands.
  const text = Number.isInteger(value) || !isAmbiguousNumber(`${value}`) ? `${value}` : `${value}0`;
  return mark === "." ? text : `"${text.replace(".", ",")}"`;
}

function formatSheetCell(cell: Cell, mark: DecimalMark = "."): string {
  if (typeof cell === "number") return formatSheetNumber(cell, mark);
  // Excel keeps a time as a fraction of a day, which can fall a millisecond short.
  const value = cell instanceof Date ? new Date(Math.round(cell.getTime() / 10) * 10) : cell;
  return isClockTime(value) ? value.toISOString().slice(11, 19) : formatCell(value);
}

/** Finds and types the table as in a text file, so that a sheet and its CSV export read the same. */
export async function readXlsx(entries: FileEntry[], settings: ReadSettings, pace: Pace): Promise<FileTable> {
  const parts = entries.filter(({ filename }) => /\.(xml|rels)$/.test(filename));
  const files = await unpack(parts, READ_LIMITS.workbookBytes, pace);
  await pace("Reading the workbook", 0);
  // The workbook's reader gets the checked parts uncompressed, as it would inflate any size and check nothing.
  const sheets = await readWorkbook(zipSync(Object.fromEntries(files), { level: 0 }).buffer as ArrayBuffer).catch(
    damaged,
  );
  await pace("Reading the workbook", 1);

  const { sheet, data } = chooseSheet(sheets, settings.sheet);
  checkShape(data.length, data[0]?.length ?? 0);
  const csv = data
    .map((row) => (row as Cell[]).map((cell) => formatSheetCell(cell, settings.decimal)).join(","))
    .join("\n");
  const asText: ReadSettings = { ...settings, delimiter: ",", encoding: "utf-8" };
  const table = await readText(new TextEncoder().encode(csv), asText, pace);

  const names = sheets.map(({ sheet: name }) => name);
  if (settings.sheet === undefined && sheets.filter(({ data }) => data.length > 0).length > 1) {
    const message = `The sheet ${quoted(sheet)} was read. The workbook has ${listed(names)}.`;
    table.notes.unshift({ code: "sheet-chosen", message });
  }
  const { header, skip, questions, suspectedMissing } = table.reading;
  return { ...table, reading: { format: "xlsx", sheet, sheets: names, header, skip, questions, suspectedMissing } };
}
