import { type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-reader.js";
import type { Pace } from "../runtime/pace.ts";
import { checkBytes, READ_LIMITS, tooLarge } from "./limits.ts";
import { formatCount } from "./wording.ts";

export async function listArchive(bytes: Uint8Array): Promise<FileEntry[]> {
  const reader = new ZipReader(new Blob([bytes as Uint8Array<ArrayBuffer>]).stream(), {
    useWebWorkers: false,
    checkCrc32: true,
  });
  const entries: FileEntry[] = [];
  let count = 0;
  for await (const entry of reader.getEntriesGenerator()) {
    // In an npz, each is at least a column.
    if (++count > READ_LIMITS.columns)
      throw tooLarge("The file holds too many arrays or parts", formatCount(READ_LIMITS.columns));
    if (!entry.directory) entries.push(entry);
  }
  return entries;
}

/** Gives the size. The unpacker stops at an entry that outgrows what it declares, so the limit holds. */
export function checkUnpackedSize(entries: FileEntry[], limit: number): number {
  const total = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  checkBytes("The file unpacks to", total, limit);
  return total;
}

/** Hands over an entry's bytes in chunks, each with its place. */
export async function streamEntry(entry: FileEntry, take: (chunk: Uint8Array, offset: number) => Promise<void>) {
  let done = 0;
  const write = (chunk: Uint8Array) => {
    done += chunk.length;
    return take(chunk, done - chunk.length);
  };
  await entry.getData(new WritableStream({ write }));
}

/** The entries' bytes by name. */
export async function unpack(entries: FileEntry[], pace: Pace): Promise<Map<string, Uint8Array>> {
  const total = checkUnpackedSize(entries, READ_LIMITS.bytes);
  const files = new Map<string, Uint8Array>();
  let done = 0;
  for (const entry of entries) {
    const bytes = new Uint8Array(entry.uncompressedSize);
    await streamEntry(entry, (chunk, offset) => {
      bytes.set(chunk, offset);
      done += chunk.length;
      return pace("Unpacking the file", done / (total || 1));
    });
    files.set(entry.filename, bytes);
  }
  return files;
}
