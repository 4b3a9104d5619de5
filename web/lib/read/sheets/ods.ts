import { checkBytes, READ_LIMITS } from "../limits.ts";
import { unsupported } from "../unreadable.ts";
import { Kind, type Sheet, Workbook } from "./sheet.ts";
import { parseIsoCell } from "./times.ts";
import { type Attributes, unescapeXml, type XmlParts } from "./xml.ts";

/** Comments, drawings and links to other files have text and tables of their own. */
const ASIDES = new Set(["annotation", "frame", "custom-shape", "shapes", "dde-links"]);
const SPACES: ReadonlyMap<string, string> = new Map(Object.entries({ s: " ", tab: "\t", "line-break": "\n" }));

function countOf(attributes: Attributes, name: string): number {
  const count = Number(attributes[name] ?? 1);
  if (!(Number.isSafeInteger(count) && count >= 1)) throw new Error(`${name} is not a count`);
  return count;
}

function cellValue(cell: Attributes, text: string, workbook: Workbook): [Kind, number] | undefined {
  if (cell["calcext:value-type"] === "error") return [Kind.text, workbook.addError(text)];
  const type = cell["office:value-type"];
  if (type === "date" || type === "time") return parseIsoCell(cell[`office:${type}-value`] ?? "");
  if (type === "boolean") return [Kind.text, workbook.addText((cell["office:boolean-value"] ?? "").toUpperCase())];
  if (type === "float" || type === "percentage" || type === "currency")
    return [Kind.number, Number(cell["office:value"])];
  const string = unescapeXml(cell["office:string-value"]) || text;
  return string ? [Kind.text, workbook.addText(string)] : undefined;
}

/** A run of equal cells or rows is written once, with a count. */
function storeCell(sheet: Sheet, row: number, rows: number, column: number, cell: Attributes, paragraphs: string[]) {
  const value = cellValue(cell, paragraphs.join("\n"), sheet.workbook);
  if (!value) {
    if (cell["table:formula"] && paragraphs.length === 0) sheet.putUncomputed(row, column);
    return;
  }
  const columns = countOf(cell, "table:number-columns-repeated");
  sheet.reach(row + rows - 1, column + columns - 1);
  for (let j = column; j < column + columns; j++) for (let i = row; i < row + rows; i++) sheet.put(i, j, ...value);
  const bottom = row + countOf(cell, "table:number-rows-spanned") - 1;
  const right = column + countOf(cell, "table:number-columns-spanned") - 1;
  if (bottom > row || right > column) sheet.merge({ top: row, left: column, bottom, right });
}

async function refuseEncrypted(parts: XmlParts): Promise<void> {
  await parts.parse("META-INF/manifest.xml", {
    open(name) {
      if (name === "encryption-data") throw unsupported("a document with a password", "Save it without one");
    },
  });
}

/** Gives nothing if the archive is some other kind of document. */
export async function readOds(parts: XmlParts): Promise<Workbook | undefined> {
  if (parts.has("META-INF/manifest.xml")) await refuseEncrypted(parts);
  if (!parts.has("content.xml")) return undefined;
  const workbook = new Workbook("ods");
  let sheet: Sheet | undefined;
  let [isSpreadsheet, inParagraph] = [false, false];
  let [row, rows, column, asides, length] = [0, 1, 0, 0, 0];
  let cell: Attributes = {};
  let paragraphs: string[] = [];

  const addText = (text: string, times = 1) => {
    if (!inParagraph || asides > 0) return;
    length += text.length * times;
    checkBytes("One cell holds at least", length, READ_LIMITS.rowBytes);
    paragraphs[paragraphs.length - 1] += text.repeat(times);
  };
  await parts.parse("content.xml", {
    open(name, attributes) {
      isSpreadsheet ||= name === "spreadsheet";
      if (asides > 0 || ASIDES.has(name)) asides++;
      else if (name === "table-cell" || name === "covered-table-cell")
        [cell, paragraphs, length] = [attributes(), [], 0];
      else if (name === "p") {
        inParagraph = true;
        paragraphs.push("");
        length++;
        addText("");
      } else if (name === "table-row") [rows, column] = [countOf(attributes(), "table:number-rows-repeated"), 0];
      else if (name === "table" && isSpreadsheet)
        [sheet, row] = [workbook.addSheet(unescapeXml(attributes()["table:name"])), 0];
      else if (SPACES.has(name)) addText(SPACES.get(name) as string, countOf(attributes(), "text:c"));
    },
    text: addText,
    close(name) {
      if (asides > 0) asides--;
      else if (name === "p") inParagraph = false;
      else if (name === "table-row") row += rows;
      else if (name === "table-cell" || name === "covered-table-cell") {
        if (sheet) storeCell(sheet, row, rows, column, cell, paragraphs);
        column += countOf(cell, "table:number-columns-repeated");
      }
    },
  });
  return workbook.sheets.length > 0 ? workbook : undefined;
}
