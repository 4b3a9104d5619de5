// Makes the files that the reader's tests open.
import { readFileSync } from "node:fs";
import { readTable } from "credence";
import { strToU8, zipSync } from "fflate";

export const bundled = (path) => readFileSync(new URL(`../../data/${path}`, import.meta.url));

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

/** A workbook from sheets by name: each is rows of up to 26 cells, or the XML of its rows. */
export function xlsx(sheets) {
  const names = Object.keys(sheets);
  const schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${schema}/${type}" Target="${target}"/>`;
  const links = names.map((_, i) => link(`r${i}`, "worksheet", `worksheets/sheet${i}.xml`));
  const listed = names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`);
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${schema}"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}${link("s", "styles", "styles.xml")}</Relationships>`,
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  Object.values(sheets).forEach((rows, i) => {
    const xml = typeof rows === "string" ? rows : rows.map(sheetRow).join("");
    parts[`xl/worksheets/sheet${i}.xml`] = `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
