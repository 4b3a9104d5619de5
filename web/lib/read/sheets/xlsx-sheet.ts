import { checkBytes, READ_LIMITS } from "../limits.ts";
import { Kind, type Sheet } from "./sheet.ts";
import { parseIsoCell, putFormatted } from "./times.ts";
import type { Attributes, XmlParts } from "./xml.ts";

export interface SheetContext {
  /** What each style makes of a number. */
  styles: Kind[];
  from1904: boolean;
  /** The program that wrote the file asks Excel to work out the formulas. */
  awaitsCalculation: boolean;
}

/** Joins the runs of a text or a cell's value, leaving out pronunciation guides. */
export class StringReader {
  private text = "";
  private isContent = false;
  private isGuide = false;

  open(name: string): void {
    if (name === "rPh") this.isGuide = true;
    this.isContent = (name === "t" || name === "v") && !this.isGuide;
  }

  add(text: string): void {
    if (this.isContent) this.text += text;
    checkBytes("One cell holds at least", this.text.length, READ_LIMITS.rowBytes);
  }

  close(name: string): void {
    if (name === "rPh") this.isGuide = false;
    this.isContent = false;
  }

  /** Excel writes the characters that XML forbids as _x000D_. */
  take(): string {
    const { text } = this;
    this.text = "";
    if (!text.includes("_x")) return text;
    return text.replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}

/** B7 is row 6 and column 1. */
function parseAddress(address: string): [row: number, column: number] {
  let [column, at] = [0, 0];
  for (; at < 4 && address.charCodeAt(at) > 64; at++) column = 26 * column + (address.charCodeAt(at) & 31);
  return [Number.parseInt(address.slice(at), 10) - 1, column - 1];
}

export async function parseSheet(parts: XmlParts, path: string, sheet: Sheet, context: SheetContext): Promise<void> {
  const { workbook } = sheet;
  const content = new StringReader();
  let [row, column] = [-1, -1];
  let cell: Attributes = {};
  let isFormula = false;
  // Libraries that cannot calculate write 0 for every formula. These wait until another result shows that they are real.
  let zeros: number[] | undefined = context.awaitsCalculation ? [] : undefined;

  const store = (text: string) => {
    const { t: type = "n", s: style = "0" } = cell;
    const shown = context.styles[Number(style)] ?? Kind.number;
    if (type === "str" || type === "inlineStr") sheet.put(row, column, Kind.text, workbook.addText(text));
    else if (type === "s") sheet.put(row, column, Kind.text, Number(text));
    else if (type === "e") sheet.put(row, column, Kind.text, workbook.addError(text));
    else if (type === "b") sheet.put(row, column, Kind.text, workbook.addText(/1|t/i.test(text) ? "TRUE" : "FALSE"));
    else if (type === "d") sheet.put(row, column, ...parseIsoCell(text.trim(), shown));
    else putFormatted(sheet, row, column, Number(text.replace("INF", "Infinity")), shown, context.from1904);
  };
  let hasValue = false;
  const endCell = () => {
    const text = content.take();
    const isBlank = text.trim() === "" || (text === "NaN" && (cell.t ?? "n") === "n");
    if (!isBlank) store(text);
    if (!isFormula) return;
    if (isBlank && !(hasValue && cell.t === "str")) sheet.putUncomputed(row, column);
    else if (text === "0" && cell.t !== "s" && cell.t !== "b") zeros?.push(row, column);
    else zeros = undefined;
  };

  await parts.parse(path, {
    open(name, attributes) {
      content.open(name);
      if (name === "c") {
        cell = attributes();
        isFormula = hasValue = false;
        content.take();
        // Addresses are optional: without one, a row or a cell follows the last.
        if (cell.r) [row, column] = parseAddress(cell.r);
        else column++;
      } else if (name === "v") hasValue = true;
      else if (name === "f") isFormula = true;
      else if (name === "row") [row, column] = [Number(attributes().r ?? row + 2) - 1, -1];
      else if (name === "mergeCell") {
        const [first, last = first] = (attributes().ref ?? "").split(":");
        const [[top, left], [bottom, right]] = [parseAddress(first), parseAddress(last)];
        sheet.merge({ top, left, bottom, right });
      }
    },
    text: (text) => content.add(text),
    close: (name) => (name === "c" ? endCell() : content.close(name)),
  });
  for (let i = 0; zeros && i < zeros.length; i += 2) {
    sheet.put(zeros[i], zeros[i + 1], Kind.empty, 0);
    sheet.putUncomputed(zeros[i], zeros[i + 1]);
  }
}
