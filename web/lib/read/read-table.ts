import { CredenceError } from "../errors.ts";
import { pacer } from "../runtime/pace.ts";
import type { FileTable, ReadOptions } from "../types/table.ts";
import { loadReader } from "./formats.ts";
import { checkBytes } from "./limits.ts";
import { checkReadOptions } from "./settings.ts";
import { asReadingFailure, emptyFile } from "./unreadable.ts";

/** Reads a file of text, a workbook, or a file of a statistics package, Parquet or NumPy as a table, and says what it understood. */
export async function readTable(file: Uint8Array | ArrayBuffer, options: ReadOptions = {}): Promise<FileTable> {
  const bytes = file instanceof ArrayBuffer ? new Uint8Array(file) : file;
  if (!ArrayBuffer.isView(bytes))
    throw new CredenceError(
      "invalid-data",
      "readTable takes a file's bytes, as a Uint8Array. Give text to TextEncoder first.",
    );
  checkReadOptions(options);
  checkBytes("The file holds", bytes.length);
  if (bytes.length === 0) throw emptyFile();
  // What the caller's own function throws says nothing about the file.
  let callersError: unknown;
  const onProgress: ReadOptions["onProgress"] = (progress) => {
    try {
      options.onProgress?.(progress);
    } catch (error) {
      callersError = error;
      throw error;
    }
  };
  const watched = { ...options, onProgress };
  const pace = pacer(watched);
  await pace("Opening the file", 0);
  const read = await loadReader(bytes).catch((cause) => {
    throw new CredenceError("wasm-unavailable", `The file's reader could not be loaded (${String(cause)}).`, { cause });
  });
  try {
    return await read(bytes, watched, pace);
  } catch (cause) {
    throw callersError ?? asReadingFailure(cause);
  }
}
