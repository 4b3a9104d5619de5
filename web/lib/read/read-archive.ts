import type { Pace } from "../runtime/pace.ts";
import type { FileTable, ReadOptions, Table } from "../types/table.ts";
import { listArchive, unpack } from "./archive.ts";
import { READ_LIMITS } from "./limits.ts";
import { readNpz } from "./npz.ts";
import { emptyFile, unsupported } from "./unreadable.ts";

/** Reads xlsx or npz, which are both zip archives. */
export async function readArchive(bytes: Uint8Array, options: ReadOptions, pace: Pace): Promise<FileTable> {
  const entries = await listArchive(bytes);
  if (entries.some((entry) => entry.filename === "xl/workbook.xml"))
    return (await import("./xlsx.ts")).readXlsx(entries, options, pace);

  const arrays = entries.filter((entry) => entry.filename.endsWith(".npy"));
  if (arrays.length === 0)
    throw unsupported("a zip archive, but neither xlsx nor npz", "Unpack it, or save it as xlsx");
  const columns = await readNpz(await unpack(arrays, READ_LIMITS.bytes, pace), pace);
  let table: Table = { rowCount: columns[0]?.values.length ?? 0, columns, notes: [] };
  if (table.rowCount === 0) throw emptyFile();
  if (options.types || options.missing || options.like)
    table = await (await import("./text/read-text.ts")).retype(table, options, pace);
  return { ...table, reading: { format: "npz", questions: [], suspectedMissing: [] } };
}
