import { CredenceError } from "../errors.ts";
import type { FileTable, ReadOptions } from "../types/table.ts";
import { isArchive, listArchive, unpack } from "./archive.ts";
import { checkBytes, READ_LIMITS } from "./limits.ts";
import { readNpz } from "./npz.ts";
import { pacer } from "./pace.ts";

/** Reads a file's bytes as a table, and says what it understood. */
export async function readTable(bytes: Uint8Array, options: ReadOptions = {}): Promise<FileTable> {
  checkBytes("The file holds", bytes.length);
  const pace = pacer(options);
  const arrays = isArchive(bytes) ? (await listArchive(bytes)).filter((entry) => entry.filename.endsWith(".npy")) : [];
  if (arrays.length === 0) throw new CredenceError("unsupported-format", "The file is not an npz archive.");
  const columns = await readNpz(await unpack(arrays, READ_LIMITS.bytes, pace), pace);
  const reading = { format: "npz" as const, questions: [], suspectedMissing: [] };
  return { rowCount: columns[0]?.values.length ?? 0, columns, notes: [], reading };
}
