import type { Pace } from "../runtime/pace.ts";
import type { FileTable, ReadOptions } from "../types/table.ts";
import { listArchive, unpack } from "./archive.ts";
import { readOds } from "./sheets/ods.ts";
import { readWorkbook } from "./sheets/read-workbook.ts";
import { readXlsx } from "./sheets/xlsx.ts";
import { XmlParts } from "./sheets/xml.ts";
import { finishTable } from "./typed/finish.ts";
import { readNpz } from "./typed/npz.ts";
import { readStatFile } from "./typed/readstat.ts";
import { unsupported } from "./unreadable.ts";

/** Reads the formats that are zip archives: xlsx, ods, npz, and a SAS file zipped with its catalogue. */
export async function readArchive(bytes: Uint8Array, options: ReadOptions, pace: Pace): Promise<FileTable> {
  const entries = await listArchive(bytes);
  const parts = new XmlParts(entries, pace);
  const workbook = (await readXlsx(parts)) ?? (await readOds(parts));
  if (workbook) return readWorkbook(workbook, options, pace);

  // macOS adds a hidden twin of each file to a zip.
  const named = (end: RegExp) =>
    entries.filter(({ filename }) => end.test(filename) && !filename.startsWith("__MACOSX/"));
  const sas = [named(/\.sas7bdat$/i), named(/\.sas7bcat$/i)];
  if (sas.every(({ length }) => length === 1)) {
    const [data, catalogue] = (await unpack(sas.flat(), pace)).values();
    return readStatFile("sas7bdat", data, options, pace, catalogue);
  }

  const arrays = named(/\.npy$/);
  if (arrays.length === 0)
    throw unsupported("a zip archive, but not xlsx, ods or npz", "Unpack it, or save it as xlsx");
  return finishTable("npz", { columns: await readNpz(await unpack(arrays, pace), pace), notes: [] }, options, pace);
}
