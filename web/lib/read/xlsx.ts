import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-reader.js";
import { zipSync } from "fflate";
import readWorkbook, { type Sheet } from "read-excel-file/universal";
import { CredenceError } from "../errors.ts";
import type { Pace } from "../runtime/pace.ts";
import type { Control } from "../types/common.ts";
import type { Cell, DecimalMark, FileTable, ReadOptions, ReadSettings } from "../types/table.ts";
import { damaged, unpack } from "./archive.ts";
import { READ_LIMITS, tooLarge } from "./limits.ts";
import { isAmbiguousNumber } from "./text/numbers.ts";
import { readText } from "./text/read-text.ts";
import { formatCount, listed, quoted } from "./wording.ts";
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
  if (!sheet) {
    const message = `sheet must be one of ${listed(sheets.map(({ sheet: name }) => name))}, not ${JSON.stringify(wanted)}.`;
    throw new CredenceError("invalid-option", message);
  }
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

/** The address of a cell that has content, or of a row far past any that Excel has. */
const ADDRESS = /\sr=["'](?:([A-Z]+)(\d+)["'][^<>]{0,200}(?<!\/)>|(\d{8,}))/g;

/** The workbook's reader fills in every gap, so one far-off cell could cost gigabytes. Gives the filled cells' count. */
function checkExtent(files: Map<string, Uint8Array>): number {
  let [filled, area] = [0, 0];
  for (const bytes of files.values()) {
    let [rows, lastColumn] = [0, "A"];
    for (const [, column = "", row, farRow] of new TextDecoder().decode(bytes).matchAll(ADDRESS)) {
      filled++;
      rows = Math.max(rows, Number(row ?? farRow));
      if (column.length > lastColumn.length || (column.length === lastColumn.length && column > lastColumn))
        lastColumn = column;
    }
    area += rows * [...lastColumn].reduce((count, letter) => 26 * count + letter.charCodeAt(0) - 64, 0);
    if (area > READ_LIMITS.workbookCells)
      throw tooLarge(
        `A sheet reaches column ${lastColumn} and row ${formatCount(rows)}`,
        `${formatCount(READ_LIMITS.workbookCells)} cells in a workbook`,
      );
  }
  return filled;
}

async function readSheets(entries: FileEntry[], { onProgress }: Control, pace: Pace): Promise<Sheet[]> {
  const stage = "Reading the workbook";
  const parts = entries.filter(({ filename }) => /\.(xml|rels)$/.test(filename));
  const files = await unpack(parts, READ_LIMITS.workbookBytes, pace);
  const filled = checkExtent(files);
  await pace(stage, 0);

  let parsed = 0;
  // The reader cannot pause, and this is the only place where it shows how far it has got.
  const parseNumber = (text: string) => {
    if (++parsed % 50_000 === 0) onProgress?.({ stage, fraction: Math.min(1, parsed / filled) });
    return Number(text);
  };
  // It gets the checked parts uncompressed, as it would inflate any size and check nothing.
  const sheets = await readWorkbook(zipSync(Object.fromEntries(files), { level: 0 }), { parseNumber }).catch(damaged);
  await pace(stage, 1);
  return sheets;
}

/** Finds and types the table as in a text file, so that a sheet and its CSV export read the same. */
export async function readXlsx(entries: FileEntry[], settings: ReadOptions, pace: Pace): Promise<FileTable> {
  const sheets = await readSheets(entries, settings, pace);
  const { sheet, data } = chooseSheet(sheets, settings.sheet);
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
