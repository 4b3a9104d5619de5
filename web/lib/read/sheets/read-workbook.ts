import { CredenceError } from "../../errors.ts";
import type { Pace } from "../../runtime/pace.ts";
import type { Note } from "../../types/common.ts";
import type { FileTable, ReadSettings } from "../../types/table.ts";
import { readText } from "../text/read-text.ts";
import { emptyFile } from "../unreadable.ts";
import { counted, listed, quoted } from "../wording.ts";
import { fillMerges } from "./merges.ts";
import { columnLetters, Kind, type Sheet, type Workbook } from "./sheet.ts";
import { durationColumns, sheetAsCsv } from "./sheet-text.ts";

/** A sheet of notes, or a cover, is small beside the data. */
const SMALLEST_SHARE_OF_A_TABLE = 0.2;
const ROWS_JUDGED = 1000;

/** Counts the cells of rows that have more than one, so that a column of prose does not pass for a table. */
function tableSize(sheet: Sheet): number {
  let size = 0;
  for (let row = 0; row < Math.min(sheet.height, ROWS_JUDGED); row++) {
    const filled = Array.from({ length: sheet.width }, (_, column) => sheet.kindAt(row, column)).filter(Boolean);
    size += filled.length > 1 || filled[0] === Kind.number ? filled.length : 0.01 * filled.length;
  }
  return size;
}

/** The sheet that the user named, or else those that are large enough to hold the table. */
function candidates(sheets: Sheet[], wanted: ReadSettings["sheet"]): Sheet[] {
  if (wanted === undefined) {
    const sizes = sheets.map(tableSize);
    const smallest = SMALLEST_SHARE_OF_A_TABLE * Math.max(...sizes);
    return sheets.filter((_, i) => sizes[i] >= smallest);
  }
  const sheet = sheets.find(({ name }, i) => wanted === name || wanted === i);
  if (sheet) return [sheet];
  const message = `sheet must be one of ${listed(sheets.map(({ name }) => name))}, not ${JSON.stringify(wanted)}.`;
  throw new CredenceError("invalid-option", message);
}

const isEmptyFile = (error: unknown): boolean => error instanceof CredenceError && error.code === "empty-file";

function sheetNotes({ uncomputed: { count, first } }: Sheet, durations: Set<number>): Note[] {
  const notes: Note[] = [];
  if (count > 0) {
    const message = `The file holds no result for ${counted(count, "formula")}, first in cell ${first}. Such cells were read as missing. Open the workbook in a spreadsheet program, recalculate it and save it again.`;
    notes.push({ code: "formulas-without-results", message });
  }
  if (durations.size > 0) {
    const message = `The durations in the sheet's column${durations.size > 1 ? "s" : ""} ${listed([...durations].map(columnLetters))} were read as hours.`;
    notes.push({ code: "values-interpreted", message });
  }
  return notes;
}

/** Finds and types the table as in a text file, so that a sheet and its CSV export read the same. */
async function readSheet(sheet: Sheet, settings: ReadSettings, pace: Pace): Promise<FileTable> {
  const { format, sheets } = sheet.workbook;
  fillMerges(sheet);
  const durations = durationColumns(sheet);
  const notes = sheetNotes(sheet, durations);
  const csv = await sheetAsCsv(sheet, durations, settings.decimal ?? ".", pace);
  const table = await readText(csv, { ...settings, delimiter: ",", encoding: "utf-8" }, pace).catch((error) => {
    // A sheet of nothing but formulas is not simply empty.
    throw isEmptyFile(error) && sheet.uncomputed.count > 0 ? new CredenceError(error.code, notes[0].message) : error;
  });

  const names = sheets.map(({ name }) => name);
  if (settings.sheet === undefined && sheets.filter(({ height }) => height > 0).length > 1) {
    const message = `The sheet ${quoted(sheet.name)} was read. The workbook has ${listed(names)}.`;
    notes.unshift({ code: "sheet-chosen", message });
  }
  const { delimiter: _delimiter, encoding: _encoding, decimal: _decimal, ...reading } = table.reading;
  return {
    ...table,
    notes: [...notes, ...table.notes],
    reading: { ...reading, format, sheet: sheet.name, sheets: names },
  };
}

/** Reads the first sheet that has rows of data. */
export async function readWorkbook({ sheets }: Workbook, settings: ReadSettings, pace: Pace): Promise<FileTable> {
  let firstFailure: unknown;
  for (const sheet of candidates(sheets, settings.sheet)) {
    try {
      return await readSheet(sheet, settings, pace);
    } catch (error) {
      if (!isEmptyFile(error)) throw error;
      firstFailure ??= error;
    }
  }
  throw firstFailure ?? emptyFile();
}
