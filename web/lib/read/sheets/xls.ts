import type { Pace } from "../../runtime/pace.ts";
import type { FileTable, ReadSettings } from "../../types/table.ts";
import { unsupported } from "../unreadable.ts";
import { type BiffRecord, recordsOf } from "./biff.ts";
import { openCompoundFile } from "./compound-file.ts";
import { readWorkbook } from "./read-workbook.ts";
import { Kind, type Sheet, Workbook } from "./sheet.ts";
import { kindOfFormat, putFormatted } from "./times.ts";

const [BEGIN, END, PASSWORD] = [0x809, 0x0a, 0x2f];
const [DATES_FROM_1904, FORMAT, STYLE, TAB, SHARED_STRINGS] = [0x22, 0x41e, 0xe0, 0x85, 0xfc];
const [NUMBER, PACKED_NUMBER, PACKED_NUMBERS, LABEL, SHARED_LABEL] = [0x203, 0x27e, 0xbd, 0x204, 0xfd];
const [BOOLEAN_OR_ERROR, FORMULA, FORMULA_TEXT, MERGES] = [0x205, 0x06, 0x207, 0xe5];
const CELLS = new Set([NUMBER, PACKED_NUMBER, PACKED_NUMBERS, LABEL, SHARED_LABEL, BOOLEAN_OR_ERROR, FORMULA]);
const EXCEL_97 = 0x600;
const WORKSHEET = 0;
const RECORDS_PER_STEP = 20_000;

const withPassword = () => unsupported("a workbook with a password", "Save it without one");
const tooOld = () => unsupported("a workbook of Excel 95 or earlier", "Save it as xlsx");

const scratch = new DataView(new ArrayBuffer(8));

/** 30 bits of an integer or of a double, perhaps in hundredths. */
function unpackNumber(bits: number): number {
  scratch.setUint32(0, bits & ~3);
  const number = bits & 2 ? bits >> 2 : scratch.getFloat64(0);
  return bits & 1 ? number / 100 : number;
}

/** Takes in a workbook's records: first those that all sheets share, then each sheet's. */
class XlsReader {
  readonly workbook = new Workbook("xls");
  /** By where their records begin. */
  readonly sheets = new Map<number, Sheet>();
  private readonly formatCodes = new Map<number, string>();
  private readonly styles: Kind[] = [];
  private from1904 = false;
  /** A formula's text comes in a record after it. */
  private lastFormula = { row: 0, column: 0 };

  readShared(record: BiffRecord): void {
    const { type } = record;
    if (type === PASSWORD) throw withPassword();
    if (type === DATES_FROM_1904) this.from1904 = record.uint16() === 1;
    else if (type === FORMAT) this.formatCodes.set(record.uint16(), record.string());
    else if (type === STYLE) {
      const format = record.uint32() >>> 16;
      this.styles.push(kindOfFormat(format, this.formatCodes.get(format)));
    } else if (type === TAB) {
      const [offset, , kind] = [record.uint32(), record.uint8(), record.uint8()];
      if (kind === WORKSHEET) this.sheets.set(offset, this.workbook.addSheet(record.string(record.uint8())));
    } else if (type === SHARED_STRINGS) {
      record.skip(4);
      for (let count = record.uint32(); count > 0; count--) this.workbook.addText(record.string());
    }
  }

  readSheet(record: BiffRecord, sheet: Sheet): void {
    if (CELLS.has(record.type)) this.readCell(record, sheet, record.uint16(), record.uint16());
    else if (record.type === FORMULA_TEXT)
      sheet.put(this.lastFormula.row, this.lastFormula.column, Kind.text, this.workbook.addText(record.string()));
    else if (record.type === MERGES) {
      for (let count = record.uint16(); count > 0; count--)
        sheet.merge({ top: record.uint16(), bottom: record.uint16(), left: record.uint16(), right: record.uint16() });
    }
  }

  private readCell(record: BiffRecord, sheet: Sheet, row: number, column: number): void {
    const { type } = record;
    const putNumber = (at: number, style: number, number: number) =>
      putFormatted(sheet, row, at, number, this.styles[style] ?? Kind.number, this.from1904);
    const putText = (text: string) => sheet.put(row, column, Kind.text, this.workbook.addText(text));
    const putTruth = (value: number, isError: boolean) => putText(isError ? "#N/A" : value ? "TRUE" : "FALSE");

    if (type === PACKED_NUMBER || type === PACKED_NUMBERS) {
      for (let at = column; record.left >= 6; at++) putNumber(at, record.uint16(), unpackNumber(record.uint32()));
      return;
    }
    const style = record.uint16();
    if (type === SHARED_LABEL) sheet.put(row, column, Kind.text, record.uint32());
    else if (type === LABEL) putText(record.string());
    else if (type === BOOLEAN_OR_ERROR) putTruth(record.uint8(), record.uint8() === 1);
    else {
      const result = record.bytes(8);
      const number = result.getFloat64(0, true);
      if (!Number.isNaN(number)) putNumber(column, style, number);
      else if (type === FORMULA) {
        // Other results lie in the bits of a NaN: 0 is text, 1 a truth value, 2 an error and 3 blank.
        const kind = result.getUint8(0);
        if (kind === 1 || kind === 2) putTruth(result.getUint8(2), kind === 2);
        this.lastFormula = { row, column };
      }
    }
  }
}

function workbookStream(bytes: Uint8Array): Uint8Array {
  const streams = openCompoundFile(bytes);
  const stream = streams.get("workbook");
  if (stream) return stream();
  if (streams.has("encryptedpackage")) throw withPassword();
  throw streams.has("book") ? tooOld() : unsupported("an Office document, but not a workbook");
}

export async function readXls(bytes: Uint8Array, settings: ReadSettings, pace: Pace): Promise<FileTable> {
  const stream = workbookStream(bytes);
  const reader = new XlsReader();
  let sheet: Sheet | undefined;
  // A chart on a sheet has records of its own, one level down.
  let [depth, sections, count] = [0, 0, 0];
  for (const [offset, record] of recordsOf(stream)) {
    if (record.type === BEGIN) {
      if (offset === 0 && record.uint16() !== EXCEL_97) throw tooOld();
      if (depth++ > 0) continue;
      sections++;
      sheet = reader.sheets.get(offset);
      reader.sheets.delete(offset);
    } else if (record.type === END) depth--;
    else if (depth === 1 && sections === 1) reader.readShared(record);
    else if (depth === 1 && sheet) reader.readSheet(record, sheet);
    if (++count % RECORDS_PER_STEP === 0) await pace("Reading the workbook", offset / stream.length);
  }
  if (depth !== 0 || reader.sheets.size > 0) throw new Error("a sheet is cut short");
  return readWorkbook(reader.workbook, settings, pace);
}
