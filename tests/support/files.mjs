// Makes the files that the reader's tests open.
import { readFileSync } from "node:fs";
import { readTable } from "credence";
import { strToU8, zipSync } from "fflate";

export const bundled = (path) => readFileSync(new URL(`../../data/${path}`, import.meta.url));

/** Written by other programs: see make.py beside them. */
export const formatFixture = (name) => readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url));

export const readText = (text, options) => readTable(Buffer.from(text), options);

/** A table as plain arrays by column name: numbers, ISO dates and levels, with null for missing. */
export function cellsOf({ columns }) {
  const cell = ({ type, levels }, value) => {
    if (Number.isNaN(value)) return null;
    if (type === "date") return new Date(value).toISOString().replace("T00:00:00.000Z", "");
    return type === "category" ? levels[value] : value;
  };
  return Object.fromEntries(columns.map((column) => [column.name, Array.from(column.values, (v) => cell(column, v))]));
}

export const noteOf = (table, code) => table.notes.find((note) => note.code === code)?.message ?? "";

export function npy(dtype, shape, values, isFortran = false) {
  const header = `{'descr': '${dtype}', 'fortran_order': ${isFortran ? "True" : "False"}, 'shape': (${shape},), }`;
  const start = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1");
  return Buffer.concat([start, new Uint8Array(values.buffer)]);
}

export const npz = (arrays, level = 0) =>
  zipSync(Object.fromEntries(Object.entries(arrays).map(([name, bytes]) => [`${name}.npy`, bytes])), { level });

function sheetCell(value, address) {
  if (value === null) return "";
  if (value instanceof Date) return `<c r="${address}" s="1"><v>${value / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === "number") return `<c r="${address}"><v>${value}</v></c>`;
  if (typeof value === "boolean") return `<c r="${address}" t="b"><v>${Number(value)}</v></c>`;
  if (value.startsWith("#")) return `<c r="${address}" t="e"><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
}

const sheetRow = (cells, i) =>
  `<row r="${i + 1}">${cells.map((cell, j) => sheetCell(cell, String.fromCharCode(65 + j) + (i + 1))).join("")}</row>`;

export const zipTexts = (parts) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([path, text]) => [path, strToU8(text)])));

/** The styles are 0 for none, 1 for a date, 2 for a duration and 3 for a time of day. `formats` follow them. */
export function xlsxParts(sheets, { folder = "xl/", properties = "", strings = "", merges = [], formats = [] } = {}) {
  const schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const links = (...list) => {
    const link = ([id, type, target]) => `<Relationship Id="${id}" Type="${schema}/${type}" Target="${target}"/>`;
    return `<Relationships>${list.map(link).join("")}</Relationships>`;
  };
  const tabs = Object.values(sheets).map((rows, i) => [`r${i}`, rows ? "worksheet" : "chartsheet", `tabs/${i}.xml`]);
  const listed = Object.keys(sheets).map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`);
  const codes = formats.map((code, i) => `<numFmt numFmtId="${164 + i}" formatCode='${code}'/>`);
  const styles = [0, 14, 46, 20, ...formats.map((_, i) => 164 + i)].map((id) => `<xf numFmtId="${id}"/>`);
  const parts = {
    "workbook.xml": `<workbook xmlns:r="${schema}">${properties}<sheets>${listed.join("")}</sheets></workbook>`,
    "_rels/workbook.xml.rels": links(...tabs, ["s", "styles", "styles.xml"], ["t", "sharedStrings", `/${folder}t.xml`]),
    "styles.xml": `<styleSheet><numFmts>${codes.join("")}</numFmts><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
    "t.xml": `<sst>${strings}</sst>`,
  };
  const merged = `<mergeCells>${merges.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells>`;
  Object.values(sheets).forEach((rows, i) => {
    const xml = Array.isArray(rows) ? rows.map(sheetRow).join("") : rows;
    parts[`tabs/${i}.xml`] = rows ? `<worksheet><sheetData>${xml}</sheetData>${merged}</worksheet>` : "<chartsheet/>";
  });
  const placed = Object.entries(parts).map(([path, xml]) => [folder + path, xml]);
  return { "_rels/.rels": links(["w", "officeDocument", `${folder}workbook.xml`]), ...Object.fromEntries(placed) };
}

/** A workbook from sheets by name: each is rows of up to 26 cells, the XML of its rows, or null for a chart. */
export const xlsx = (sheets, options) => zipTexts(xlsxParts(sheets, options));

/** An OpenDocument spreadsheet, from the XML of its one sheet's rows. */
export const ods = (rows) =>
  zipTexts({
    "content.xml": `<office:spreadsheet><table:table table:name="A">${rows}</table:table></office:spreadsheet>`,
  });
