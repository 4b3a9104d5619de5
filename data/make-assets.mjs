// Writes data/<name>.npz for each data/sources/<name>.csv. The same sources always give the same bytes.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { zipSync } from "fflate";

const NPY_MAGIC_AND_VERSION = Buffer.from("\x93NUMPY\x01\x00", "latin1");
const NPY_HEADER_LENGTH = 118;

/** @param {string} type @param {number} length @param {ArrayBufferView} values */
function npy(type, length, values) {
  const header = `{'descr': '${type}', 'fortran_order': False, 'shape': (${length},), }`;
  return Buffer.concat([
    NPY_MAGIC_AND_VERSION,
    Uint8Array.of(NPY_HEADER_LENGTH, 0),
    Buffer.from(`${header.padEnd(NPY_HEADER_LENGTH - 1)}\n`),
    new Uint8Array(values.buffer),
  ]);
}

/** @param {string[]} cells A missing cell is empty. */
function encodeColumn(cells) {
  if (cells.every((cell) => /^\d{4}-\d\d$/.test(cell))) {
    const days = BigInt64Array.from(cells, (cell) => BigInt(Date.parse(cell) / 86_400_000));
    return npy("<M8[D]", cells.length, days);
  }
  if (cells.every((cell) => !Number.isNaN(Number(cell)))) {
    const numbers = Float64Array.from(cells, (cell) => (cell === "" ? Number.NaN : Number(cell)));
    return npy("<f8", cells.length, numbers);
  }
  const width = Math.max(...cells.map((cell) => cell.length));
  const padded = cells.map((cell) => cell.padEnd(width, "\0")).join("");
  const codePoints = Uint32Array.from(padded, (character) => character.charCodeAt(0));
  return npy(`<U${width}`, cells.length, codePoints);
}

const sources = new URL("sources/", import.meta.url);
for (const file of readdirSync(sources)) {
  const lines = readFileSync(new URL(file, sources), "utf8").trim().split(/\r?\n/);
  const [names = [], ...rows] = lines.map((line) => line.split(",").map((cell) => (cell === "NA" ? "" : cell)));
  const arrays = names.map((name, j) => [`${name}.npy`, encodeColumn(rows.map((row) => row[j] ?? ""))]);
  const archive = zipSync(Object.fromEntries(arrays), { level: 9, mtime: new Date(1980, 0, 2) });
  writeFileSync(new URL(file.replace(/csv$/, "npz"), import.meta.url), archive);
}
